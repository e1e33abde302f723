import { WebGLBackend } from '../backends/webgl/WebGLBackend'
import { catalog } from '../features/catalog'
import type { TerrainProps } from './terrainProps'
import { TerrainView } from './TerrainView'

const entry = { catalog, Backend: WebGLBackend }

/** The ground, and the landscape of the layers and plants inside it, streamed around the camera. */
export function Terrain(props: TerrainProps) {
  return <TerrainView {...props} entry={entry} />
}
