import type { WithNodeShader } from '../backends/webgpu/hooks/tslHookTypes'
import { GrassLayer as AnyGrassLayer, type GrassLayerProps as AnyProps } from '../features/grass/GrassLayer'
import { provideGpuGrass } from '../features/grass/tsl/provideGpuGrass'

export type GrassLayerProps = WithNodeShader<AnyProps>

/** A field of grass that thins with distance and hands over to the ground's colour. */
export function GrassLayer(props: GrassLayerProps) {
  provideGpuGrass()
  return <AnyGrassLayer {...(props as AnyProps)} />
}
