import { tsl, type MeshBuilder } from './tsl'

/** Has the model-view matrix multiplied on the CPU, as `WebGLRenderer` does. A GPU rounds it to 6 cm at 1,000 km. */
export function setPreciseMatrices(builder: MeshBuilder): void {
  Object.assign(builder.context as object, {
    modelViewMatrix: tsl.highpModelViewMatrix,
    modelNormalViewMatrix: tsl.highpModelNormalViewMatrix,
  })
}
