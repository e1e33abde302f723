import { biomeLayers, type BiomeOptions, type BiomeType } from '../../core/biomes/biomeLayers'
import { providePlacement } from '../../core/layers/providePlacement'
import { memoize } from '../../core/memoize'
import type { Entry } from '../../engine/input/Entries'

type Props = BiomeOptions & { type: BiomeType }

// The layers are kept for as long as the props are, so that the terrain sees at once that they have not changed.
const layersOf = /* @__PURE__ */ memoize(({ type, ...options }: Props) => ({
  first: biomeLayers(type, options),
  later: biomeLayers(type, { name: type, ...options }),
}))

/** Names must be unique in a terrain, so every biome after the first prefixes its layers and plants with its type. */
const expand = (props: object, index: number) => layersOf(props as Props)[index === 0 ? 'first' : 'later']

export function biomeEntry(props: Props): Entry {
  // Every biome has rules whose code is optional, so it ships with them and need not suspend.
  providePlacement()
  return { role: 'layers', props, expand }
}
