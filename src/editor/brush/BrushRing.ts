import {
  DoubleSide,
  Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
  Quaternion,
  Vector3,
  BufferAttribute,
  BufferGeometry,
} from 'three'
import type { Ground } from '../../core/ground/Ground'
import { SurfaceGround } from '../../core/ground/SurfaceGround'
import { Site } from '../../core/Site'

const SIDES = 96
const UP = new Vector3(0, 1, 0)

const site = new Site()
const tilt = new Quaternion()
const point = new Vector3()

function band(opacity: number) {
  const geometry = new BufferGeometry()
    .setIndex(new PlaneGeometry(1, 1, SIDES, 1).index)
    .setAttribute('position', new BufferAttribute(new Float32Array(2 * (SIDES + 1) * 3), 3))
  // The ring is drawn on top of everything, because grass would hide it.
  const over = { depthTest: false, depthWrite: false, transparent: true, fog: false, toneMapped: false }
  const mesh = new Mesh(geometry, new MeshBasicMaterial({ ...over, opacity, side: DoubleSide, forceSinglePass: true }))
  return Object.assign(mesh, {
    name: 'Sward brush',
    frustumCulled: false,
    renderOrder: 1000,
    visible: false,
    raycast() {},
  })
}

/** Two circles draped over the ground, in the ground's space: the brush's rim, and where its soft edge begins. */
export class BrushRing {
  readonly bands = [band(0.95), band(0.4)]

  /** `width` is that of the line, in metres. */
  show(ground: Ground, center: Vector3, radius: number, softness: number, width: number): void {
    const isSurface = ground instanceof SurfaceGround
    tilt.identity()
    site.x = center.x
    site.z = center.z
    if (isSurface && ground.locate(site, center.y))
      tilt.setFromUnitVectors(UP, point.set(site.normalX, site.normalY, site.normalZ))

    for (let index = 0; index < this.bands.length; index++) {
      const mesh = this.bands[index]
      const reach = radius * (1 - index * softness)
      const { position } = mesh.geometry.attributes
      for (let vertex = 0; vertex < position.count; vertex++) {
        const angle = (2 * Math.PI * (vertex % (SIDES + 1))) / SIDES
        const out = Math.max(0, reach + (vertex > SIDES ? width : -width) / 2)
        point
          .set(Math.cos(angle) * out, 0, Math.sin(angle) * out)
          .applyQuaternion(tilt)
          .add(center)
        site.x = point.x
        site.z = point.z
        if (ground.locate(site, isSurface ? point.y : undefined)) point.copy(site)
        position.setXYZ(vertex, point.x - center.x, point.y - center.y, point.z - center.z)
      }
      position.needsUpdate = mesh.visible = true
      mesh.position.copy(center)
    }
  }

  hide(): void {
    for (const mesh of this.bands) mesh.visible = false
  }

  dispose(): void {
    for (const mesh of this.bands) {
      mesh.removeFromParent()
      mesh.geometry.dispose()
      mesh.material.dispose()
    }
  }
}
