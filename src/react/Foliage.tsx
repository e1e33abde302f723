import type { Object3D, Texture } from 'three'
import { plantSchema } from '../core/description/plantSchema'
import type { FoliageProps as Description } from '../core/description/types'
import { plainProps, type WithThreeColors } from './plainProps'
import { useEntry } from './useEntry'

export type FoliageProps = WithThreeColors<Description<Object3D, Texture>>

/** Instanced plants: a built-in `type`, a glTF file or your own object. */
export function Foliage(props: FoliageProps) {
  const marker = useEntry('<Foliage>', plantSchema, {
    role: 'plant',
    props: plainProps<Description<Object3D, Texture>>(props),
  })
  return <primitive object={marker} />
}
