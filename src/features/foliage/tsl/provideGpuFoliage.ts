import { provideGpuDrawList } from '../../../backends/webgpu/compute/gpuDrawLists'
import { ImpostorDrawList } from '../far/ImpostorDrawList'
import { GpuImpostorDrawList } from './GpuImpostorDrawList'

/** Lets foliage be culled on the GPU. */
export function provideGpuFoliage(): void {
  provideGpuDrawList(ImpostorDrawList, GpuImpostorDrawList)
}
