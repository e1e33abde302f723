import type { Texture } from 'three'
import { plantSchema } from '../../core/description/plantSchema'
import type { GrassProps } from '../../core/description/types'
import { plainProps, type WithThreeColors } from '../../react/plainProps'
import { useEntry } from '../../react/useEntry'
import { grassFeature } from './grassFeature'

export type GrassLayerProps = WithThreeColors<GrassProps<Texture>>

/** A field of grass that thins with distance and hands over to the ground's colour. */
export function GrassLayer(props: GrassLayerProps) {
  const marker = useEntry('<GrassLayer>', plantSchema, {
    role: 'plant',
    feature: grassFeature,
    props: { ...plainProps<GrassProps>(props), kind: 'grass' },
  })
  return <primitive object={marker} />
}
