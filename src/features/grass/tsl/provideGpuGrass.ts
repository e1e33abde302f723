import { provideGpuDrawList } from '../../../backends/webgpu/compute/gpuDrawLists'
import { GrassDrawList } from '../GrassDrawList'
import { GpuGrassDrawList } from './GpuGrassDrawList'

/** Lets grass be culled on the GPU. */
export function provideGpuGrass(): void {
  provideGpuDrawList(GrassDrawList, GpuGrassDrawList)
}
