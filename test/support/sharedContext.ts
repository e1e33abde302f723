// Software WebGL compiles each shader to machine code at its first draw, which takes far longer than the rest of a
// test, and keeps that code only for the one context. So tests take turns with a few contexts that outlive them. Each
// test still has its own canvas and renderer, and finds the context empty.

const KINDS = ['Buffer', 'Texture', 'Renderbuffer', 'Framebuffer', 'VertexArray', 'Shader', 'Program', 'Query']
const LOSS_EVENTS = ['webglcontextlost', 'webglcontextrestored']

/** A test file may run in an iframe of its own, so the contexts belong to the page around it. */
const page = window.top as typeof window & { sharedContexts: { gl; antialias: boolean; isInUse: boolean }[] }
page.sharedContexts ??= new page.Array()

function takeContext(antialias: boolean) {
  let entry = page.sharedContexts.find((it) => !it.isInUse && it.antialias === antialias && !it.gl.isContextLost())
  if (!entry) {
    const gl = new page.OffscreenCanvas(1, 1).getContext('webgl2', { antialias, preserveDrawingBuffer: true })
    page.sharedContexts.push((entry = { gl, antialias, isInUse: false }))
  }
  entry.isInUse = true
  // Spies on this file's prototype must see the calls.
  Object.setPrototypeOf(entry.gl, WebGL2RenderingContext.prototype)
  return entry
}

/** Tells `listener` of each result of a method, until `removeWrappers`. */
function onResult(gl, method, listener) {
  gl[method] = (...args) => {
    const result = WebGL2RenderingContext.prototype[method].apply(gl, args)
    if (result) listener(result)
    return result
  }
}

function removeWrappers(object) {
  for (const name of Object.keys(object)) delete object[name]
}

/**
 * Makes `canvas.getContext` return a shared context, which follows the canvas's size but does not show in the page.
 * Call the function that it returns once the renderer has reset its state, to delete all that was made in the context.
 */
export function shareContext(canvas: HTMLCanvasElement, antialias: boolean): () => void {
  const entry = takeContext(antialias)
  const { gl } = entry
  canvas.getContext = () => gl

  for (const side of ['width', 'height']) {
    const { get, set } = Object.getOwnPropertyDescriptor(HTMLCanvasElement.prototype, side)
    Object.defineProperty(canvas, side, { get, set: (pixels) => set.call(canvas, (gl.canvas[side] = pixels)) })
    gl.canvas[side] = canvas[side]
  }

  function forward(event) {
    if (!canvas.dispatchEvent(new Event(event.type, { cancelable: true }))) event.preventDefault()
  }
  for (const type of LOSS_EVENTS) gl.canvas.addEventListener(type, forward)

  const deletions = []
  const extensions = new Set()
  for (const kind of KINDS) onResult(gl, `create${kind}`, (made) => deletions.push(() => gl[`delete${kind}`](made)))
  onResult(gl, 'getExtension', (extension) => extensions.add(extension))

  return () => {
    for (const type of LOSS_EVENTS) gl.canvas.removeEventListener(type, forward)
    for (const object of [gl, ...extensions]) removeWrappers(object)
    for (const remove of deletions) remove()
    while (gl.getError() !== gl.NO_ERROR);
    entry.isInUse = false
  }
}
