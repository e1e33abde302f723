import { _roots } from '@react-three/fiber'
import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { shareContext } from './sharedContext'
import { skipDraws } from './skipDraws'

/** In metres. Mountains take long to build, and every story has plants nearer than this. */
const FAR = 200

const apps = import.meta.glob('./shown/*.tsx', { import: 'default' })
const nextFrame = () => new Promise(requestAnimationFrame)
const fiberState = () => [..._roots.values()][0]?.store.getState()
let root, returnContext

// The stories' own test checks the pixels. Here the packed library's shaders only have to compile and link.
const draws = skipDraws()

// The apps take turns with one context, which compiles each shader only once.
const { getContext } = HTMLCanvasElement.prototype
HTMLCanvasElement.prototype.getContext = function (kind, options) {
  if (kind !== 'webgl2') return getContext.call(this, kind, options)
  returnContext = shareContext(this, false)
  return this.getContext()
}

async function unmount() {
  const { gl } = fiberState()
  gl.forceContextLoss = () => {}
  root.unmount()
  while (_roots.size > 0) await nextFrame()
  gl.resetState()
  returnContext()
}

function drawsPlants() {
  let isFound = false
  for (const terrain of fiberState()?.scene?.getObjectsByProperty('name', 'Sward') ?? [])
    terrain.traverseVisible(({ isInstancedMesh, count, geometry }) => {
      isFound ||= isInstancedMesh ? count > 0 : geometry?.instanceCount > 0
    })
  return isFound
}

/** Mounts one story's shown code as it is, until a frame has drawn grass or foliage. */
window.mount = async (id) => {
  const App = await apps[`./shown/${id}.tsx`]()
  root = createRoot(document.getElementById('app'))
  root.render(
    <StrictMode>
      <App />
    </StrictMode>,
  )
  while (!fiberState()?.gl) await nextFrame()
  const { gl, camera } = fiberState()
  camera.far = Math.min(camera.far, FAR)
  camera.updateProjectionMatrix()
  // The frames before the first plants would link programs that are soon replaced. <Daylight> wraps this method too.
  const { renderBufferDirect } = gl
  let isDrawing = false
  gl.renderBufferDirect = (...args) => isDrawing && renderBufferDirect.apply(gl, args)
  while (!drawsPlants()) await nextFrame()
  isDrawing = true
  draws.count = 0
  while (draws.count === 0) await nextFrame()
  await unmount()
}
