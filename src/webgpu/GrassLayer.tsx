import { GrassLayer as AnyGrassLayer, type GrassLayerProps } from '../features/grass/GrassLayer'
import { provideGpuGrass } from '../features/grass/tsl/provideGpuGrass'

/** A field of grass that thins with distance and hands over to the ground's colour. */
export function GrassLayer(props: GrassLayerProps) {
  provideGpuGrass()
  return <AnyGrassLayer {...props} />
}
