import { Matrix4, type Light, type LightShadow } from 'three'
import { memoize } from '../../core/memoize'
import { renderUniform } from './renderUniform'
import { tsl, type MeshBuilder, type TslNode } from './tsl'

type Caster = Light & { shadow: LightShadow }

const toWorld = new Matrix4()

/** A light's shadow matrix, for points that are measured from the camera. */
const movedMatrixOf = memoize(({ shadow }: Caster) =>
  renderUniform(new Matrix4(), (matrix, { camera }) =>
    matrix.multiplyMatrices(shadow.matrix, toWorld.copyPosition(camera!.matrixWorld)),
  ),
)

/** Returns the lights whose shadow matrices a light's node reads, or undefined if it may read world positions otherwise. */
function castersOf(light: Light): readonly Caster[] | undefined {
  const { shadow, map, colorNode } = light as Caster & { map?: unknown; colorNode?: unknown }
  if (map || colorNode || 'aspect' in light) return undefined
  if (!light.castShadow || !shadow) return []
  if (!shadow.shadowNode) return /^(Directional|Point|Spot)Light$/.test(light.type) ? [light as Caster] : undefined
  const { lights } = shadow.shadowNode as { lights?: Caster[] }
  return lights?.length ? lights : undefined
}

/**
 * Three looks shadows up by world position, which a GPU rounds to 6 cm at 1,000 km. Here positions are measured from the
 * camera, and the rest goes into the lights' matrices in double precision. Returns the position to look up, and the nodes
 * to override.
 */
export function shadowSpace(builder: MeshBuilder, viewPoint: TslNode, worldPoint: TslNode) {
  const casters = (builder.lightsNode?.getLights() ?? []).map(castersOf)
  const hasOwnPosition = (builder.material as { receivedShadowPositionNode?: unknown }).receivedShadowPositionNode
  if (
    hasOwnPosition ||
    casters.includes(undefined) ||
    'isArrayCamera' in (builder as MeshBuilder & { camera: object }).camera
  )
    return { position: worldPoint, overrides: [] }
  return {
    position: tsl.cameraWorldMatrix.mul(tsl.vec4(viewPoint, 0)).xyz,
    overrides: casters.flat().map((light): [TslNode, TslNode] => [tsl.lightShadowMatrix(light), movedMatrixOf(light!)]),
  }
}
