import { _roots } from '@react-three/fiber'
import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'

const apps = import.meta.glob('./shown/*.tsx', { import: 'default' })
let root

function drawsPlants() {
  const state = _roots.get(document.querySelector('#app canvas[data-engine]'))?.store.getState()
  let isFound = false
  for (const terrain of state?.scene.getObjectsByProperty('name', 'Sward') ?? [])
    terrain.traverseVisible(({ isInstancedMesh, count, geometry }) => {
      isFound ||= isInstancedMesh ? count > 0 : geometry?.instanceCount > 0
    })
  return isFound
}

/** Mounts one story's shown code as it is, and resolves when a frame has drawn grass or foliage. */
window.mount = async (id) => {
  root?.unmount()
  const App = await apps[`./shown/${id}.tsx`]()
  const own = (root = createRoot(document.getElementById('app')))
  root.render(
    <StrictMode>
      <App />
    </StrictMode>,
  )
  do await new Promise(requestAnimationFrame)
  while (root === own && !drawsPlants())
  await new Promise(requestAnimationFrame)
}
