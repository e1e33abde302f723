import type { ReactNode } from 'react'
import { biomeLayers, biomeSchema, type BiomeOptions, type BiomeType } from '../../core/biomes/biomeLayers'
import { withoutUndefined } from '../../core/description/defaults'
import { memoize } from '../../core/memoize'
import { useEntry } from '../../react/useEntry'

export interface BiomeProps extends BiomeOptions {
  type: BiomeType
  /** More plants for it, and plants or layers that override its parts of the same name. */
  children?: ReactNode
}

const schema = /* @__PURE__ */ biomeSchema()

// The layers are kept for as long as the props are, so that the terrain sees at once that they have not changed.
const layersOf = /* @__PURE__ */ memoize(({ type, ...options }: BiomeProps) => ({
  first: biomeLayers(type, options),
  later: biomeLayers(type, { name: type, ...options }),
}))

/** Only a terrain's first biome can leave its parts without a prefix, since their names must differ from all others. */
const expand = (props: object, index: number) => layersOf(props as BiomeProps)[index === 0 ? 'first' : 'later']

/** A whole ecosystem: grass, flowers, woods and their floor, rock and snow, fitted to the enclosing terrain's ground. */
export function Biome({ children, ...props }: BiomeProps) {
  const marker = useEntry('<Biome>', schema, { role: 'layers', props: withoutUndefined(props), expand })
  return <primitive object={marker}>{children}</primitive>
}
