import { Vector3 } from 'three'
import type { NodeFrame } from 'three/webgpu'
import type { ShaderGraph, StageInputs } from './ShaderGraph'
import type { SourcedMaterial } from './ShaderSource'
import { tsl, type TslNode } from './tsl'

const histories = new WeakMap<Vector3, { frameId: number; latest: Vector3; previous: Vector3 }>()

/** Returns the value that a vector had in the last frame that asked for it. */
function previousValue(vector: Vector3, { frameId }: NodeFrame): Vector3 {
  if (!histories.has(vector)) histories.set(vector, { frameId, latest: vector.clone(), previous: vector.clone() })
  const history = histories.get(vector)!
  if (history.frameId !== frameId) history.previous.copy(history.latest)
  history.frameId = frameId
  history.latest.copy(vector)
  return history.previous
}

/**
 * If a pass writes velocities, as for temporal antialiasing, this tells three where the vertex was a frame ago.
 * `place` runs the vertex shader with the given inputs, and returns the vertex in the mesh's space.
 */
export function writePreviousPosition(graph: ShaderGraph, place: (inputs: StageInputs) => TslNode): void {
  if (!graph.builder.needsPreviousData()) return
  const windDrift = tsl.uniform(new Vector3()).onObjectUpdate((frame) => {
    const drift = (frame.material as SourcedMaterial).shaderSource.uniformValue('windDrift')
    return previousValue(drift as Vector3, frame)
  }) as TslNode
  // A mesh of plants jumps with the anchor while its plants stay, and three uses its matrix from before the jump.
  const jump = new Vector3()
  const anchorJump = tsl.uniform(jump).onObjectUpdate((frame) => {
    const { position } = frame.object!
    jump.subVectors(position, previousValue(position, frame))
  })
  tsl.positionPrevious.assign(place({ variables: { windDrift }, isRepeat: true }).add(anchorJump))
}
