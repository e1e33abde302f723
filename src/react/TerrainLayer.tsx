import type { ReactNode } from 'react'
import type { Texture } from 'three'
import { layerSchema } from '../core/description/landscapeSchema'
import type { LayerProps } from '../core/description/types'
import { plainProps, type WithThreeColors } from './plainProps'
import { useEntry } from './useEntry'

export interface TerrainLayerProps extends WithThreeColors<LayerProps<Texture>> {
  /** The plants that grow on this layer. */
  children?: ReactNode
}

/** Colours a part of the ground, owns the plants inside it, and hides those of the layers before it. */
export function TerrainLayer({ children, ...props }: TerrainLayerProps) {
  const marker = useEntry('<TerrainLayer>', layerSchema, {
    role: 'layer',
    props: plainProps<LayerProps<Texture>>(props),
  })
  return <primitive object={marker}>{children}</primitive>
}
