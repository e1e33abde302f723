import type { ReactNode } from 'react'
import { biomeSchema, type BiomeOptions, type BiomeType } from '../../core/biomes/biomeLayers'
import { withoutUndefined } from '../../core/description/defaults'
import { useEntry } from '../../react/useEntry'
import { biomeEntry } from './biomeEntry'

export interface BiomeProps extends BiomeOptions {
  /** Which ecosystem it is. */
  type: BiomeType
  /** More plants for it, and plants or layers that override its parts of the same name. */
  children?: ReactNode
}

const schema = /* @__PURE__ */ biomeSchema()

/** A whole ecosystem: grass, flowers, woods and their floor, rock and snow, fitted to the enclosing terrain's ground. */
export function Biome({ children, ...props }: BiomeProps) {
  const marker = useEntry('<Biome>', schema, biomeEntry(withoutUndefined(props)))
  return <primitive object={marker}>{children}</primitive>
}
