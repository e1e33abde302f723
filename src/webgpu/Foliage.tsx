import type { WithNodeShader } from '../backends/webgpu/hooks/tslHookTypes'
import { Foliage as AnyFoliage, type FoliageProps as AnyProps } from '../features/foliage/Foliage'
import { provideGpuFoliage } from '../features/foliage/tsl/provideGpuFoliage'

export type FoliageProps = WithNodeShader<AnyProps>

/** Instanced plants: a built-in `type`, a glTF file or your own object. Its pointer events carry the plant that was hit. */
export function Foliage(props: FoliageProps) {
  provideGpuFoliage()
  return <AnyFoliage {...(props as AnyProps)} />
}
