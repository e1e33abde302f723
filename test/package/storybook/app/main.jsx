import { _roots } from '@react-three/fiber'
import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { shareContext } from './sharedContext'

const apps = import.meta.glob('./shown/*.tsx', { import: 'default' })
const nextFrame = () => new Promise(requestAnimationFrame)
const fiberState = () => [..._roots.values()][0]?.store.getState()
let root, returnContext

// The apps take turns with one context, in which software WebGL compiles each shader only once.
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
  // Software WebGL is slow, so the frames before the first plants make no draw calls.
  const { gl } = fiberState()
  const { renderBufferDirect } = gl
  gl.renderBufferDirect = () => {}
  while (!drawsPlants()) await nextFrame()
  gl.renderBufferDirect = renderBufferDirect
  await nextFrame()
  await unmount()
}
