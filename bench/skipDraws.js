const GL_CALLS = ['drawElements', 'drawArrays', 'drawElementsInstanced', 'drawArraysInstanced', 'clear']
const GPU_CALLS = ['draw', 'drawIndexed', 'drawIndirect', 'drawIndexedIndirect']

let isSkipping = false

// A counter wraps the methods of each context or pass, and so counts the skipped draws too.
for (const [{ prototype }, names] of [
  [WebGL2RenderingContext, GL_CALLS],
  [GPURenderPassEncoder, GPU_CALLS],
])
  for (const name of names) {
    const draw = prototype[name]
    prototype[name] = function (...values) {
      if (!isSkipping) draw.apply(this, values)
    }
  }

/** Makes a renderer leave out the draw calls of each render for which `isSkipped(scene)` is true. */
export function skipDrawsOf(renderer, isSkipped) {
  const { render } = renderer
  renderer.render = (scene, camera) => {
    const wasSkipping = isSkipping
    isSkipping = isSkipped(scene)
    render.call(renderer, scene, camera)
    isSkipping = wasSkipping
  }
}
