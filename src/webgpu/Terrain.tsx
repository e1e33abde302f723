import { WebGPUBackend } from '../backends/webgpu/WebGPUBackend'
import { catalog } from '../features/catalog'
import type { TerrainProps } from '../react/terrainProps'
import { TerrainView } from '../react/TerrainView'
import { withGpuCulling } from './withGpuCulling'

const entry = { catalog: /* @__PURE__ */ withGpuCulling(catalog), Backend: WebGPUBackend }

/** The ground, and the landscape of the layers and plants inside it, streamed around the camera. */
export function Terrain(props: TerrainProps) {
  return <TerrainView {...props} entry={entry} />
}
