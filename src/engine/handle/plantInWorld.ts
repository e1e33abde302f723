import { Matrix3, Vector3, type Matrix4 } from 'three'
import type { Plant, Trunk } from '../../core/description/types'

const point = new Vector3()
const normalToWorld = new Matrix3()

export function plantInWorld(plant: Plant, toWorld: Matrix4): Plant {
  const scale = toWorld.getMaxScaleOnAxis()
  const trunk = plant.trunk && { ...plant.trunk }
  for (const key in trunk) trunk[key as keyof Trunk]! *= scale
  return {
    ...plant,
    ...(trunk && { trunk }),
    position: point.fromArray(plant.position).applyMatrix4(toWorld).toArray(),
    normal: point.fromArray(plant.normal).applyNormalMatrix(normalToWorld.getNormalMatrix(toWorld)).toArray(),
    yaw: plant.yaw + Math.atan2(toWorld.elements[8], toWorld.elements[10]),
    scale: plant.scale * scale,
    verticalScale: plant.verticalScale * scale,
  }
}
