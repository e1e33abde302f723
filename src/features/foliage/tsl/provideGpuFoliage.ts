import { provideGpuDrawList } from '../../../backends/webgpu/compute/gpuDrawLists'
import { ImpostorDrawList } from '../far/ImpostorDrawList'
import { FoliageDrawList } from '../FoliageDrawList'
import { GpuImpostorDrawList } from './GpuImpostorDrawList'
import { GpuFoliageDrawList } from './instances/GpuFoliageDrawList'

/** Lets foliage be culled on the GPU. */
export function provideGpuFoliage(): void {
  provideGpuDrawList(FoliageDrawList, GpuFoliageDrawList)
  provideGpuDrawList(ImpostorDrawList, GpuImpostorDrawList)
}
