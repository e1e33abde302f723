import { withoutUndefined } from '../description/defaults'
import { between, fields, oneOf, optionalFields, validate } from '../description/fields'
import { layerSchema } from '../description/landscapeSchema'
import type { LayerDescription, LayerProps, Rule } from '../description/types'
import { alpine } from './alpine'
import { meadow } from './meadow'
import type { Biome } from './Recipe'
import { savanna } from './savanna'
import { temperate } from './temperate'
import { tropical } from './tropical'
import { tundra } from './tundra'

export type BiomeType = 'meadow' | 'alpine' | 'temperate' | 'savanna' | 'tropical' | 'tundra'

const BIOMES: Record<BiomeType, Biome> = { meadow, alpine, temperate, savanna, tropical, tundra }

export interface BiomeOptions extends Pick<LayerProps, 'rule' | 'mask' | 'areas' | 'on'> {
  /** Names its first layer, and comes before the name of each other part, as in "north spruce". @defaultValue the type, and no prefix */
  name?: string
  /** As on a layer. @defaultValue true if it has a `rule`, `mask`, `areas` or `on`, else false */
  hides?: LayerProps['hides']
  /** Metres above the foot of the ground at which the woods end. @defaultValue the type's own */
  treeLine?: number
  /** Metres above the foot of the ground from which snow lies. @defaultValue the type's own */
  snowLine?: number
}

export function biomeSchema() {
  const { name, rule, mask, areas, on, hides } = layerSchema.entries
  const line = between(-100_000, 100_000, 'metres')
  const lines = optionalFields({ treeLine: line, snowLine: line }).entries
  return fields({ type: oneOf(Object.keys(BIOMES)), name, rule, mask, areas, on, hides, ...lines })
}

/** Puts a prefix before the name of a biome's part, and before each name that it refers to. */
function prefixed<Part extends { name: string }>(part: Part, prefix: string): Part {
  const { avoid, hides, rule } = part as { avoid?: string[]; hides?: string[] | boolean; rule?: Rule }
  const renamed = (names: string | readonly string[]) => [names].flat().map((name) => prefix + name)
  const followed = (['canopy', 'near'] as const).map(
    (key) => rule?.[key] && { [key]: { ...rule[key], of: renamed(rule[key].of) } },
  )
  return withoutUndefined({
    ...part,
    name: prefix + part.name,
    avoid: avoid && renamed(avoid),
    hides: Array.isArray(hides) ? renamed(hides) : hides,
    rule: rule && Object.assign({}, rule, ...followed),
  })
}

/**
 * Returns a biome as layers. The first one says where the biome lies, and has all its plants. The others colour the
 * ground within it.
 */
export function biomeLayers(type: BiomeType, options: BiomeOptions = {}): LayerDescription[] {
  validate(biomeSchema(), { ...options, type }, 'biomeLayers')
  const { lines, compose } = BIOMES[type]
  const { name, treeLine = lines.treeLine, snowLine = lines.snowLine, hides, ...place } = withoutUndefined(options)
  const { plants, grounds } = compose({ treeLine, snowLine })
  const prefix = name === undefined ? '' : `${name} `
  return [
    {
      name: name ?? type,
      ...place,
      hides: hides ?? Object.keys(place).length > 0,
      plants: plants.map((plant) => prefixed(plant, prefix)),
    },
    ...grounds.map((ground) => ({ ...prefixed(ground, prefix), within: name ?? type })),
  ]
}

function allBiomes() {
  const types = Object.keys(BIOMES) as BiomeType[]
  return Object.fromEntries(types.map((type) => [type, biomeLayers(type)])) as Record<BiomeType, LayerDescription[]>
}

/** Each biome as a `layers` array. */
export const biomes = /* @__PURE__ */ allBiomes()
