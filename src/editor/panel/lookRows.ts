import { Color } from 'three'
import { withDefaults } from '../../core/description/defaults'
import type { ColorValue, FoliageProps, GrassProps, LookProps, Stripes, Value } from '../../core/description/types'
import { spanOf } from '../../core/planting/traits'
import { PRESETS } from '../../core/presets'
import { SPECIES } from '../../core/species'
import { parseColor, parseTint } from '../../engine/plants/colors'
import { CARD_PROPS } from '../../features/grass/completeGrass'
import { DEFAULT_STRIPES } from '../../features/grass/stripes'
import { materialOptionsOf } from '../../engine/plants/MaterialOptions'
import {
  choice,
  color,
  flag,
  number,
  numberPair,
  propsChoice,
  type Rows,
  type SliderRange,
  type Subject,
} from './controls'

type Grass = { kind: 'grass' } & GrassProps
type Foliage = { kind?: 'foliage' } & FoliageProps
export type DrawnPlant = Grass | Foliage

const MODEL_PROPS = ['src', 'model', 'shape', 'map', 'lods', 'variants', 'modelScale']

const cleared = (props: readonly string[]) => Object.fromEntries(props.map((prop) => [prop, undefined]))
export const hexOf = (value: ColorValue) => `#${parseColor(value, 'the colour').getHexString()}`

/** A preset clears the props that it has values for, since the grass's own would override them. */
const PROPS_BY_PRESET = Object.fromEntries(
  Object.entries(PRESETS).map(([preset, props]) => [preset, { ...cleared(Object.keys(props)), preset }]),
)
/** A card stands for several blades, so switching between the two clears the density and the width. */
const PROPS_BY_VARIANT = {
  blades: { ...cleared(['density', 'width', 'cardsFrom', 'variants', ...CARD_PROPS]), variant: 'blades' },
  cards: { ...cleared(['density', 'width', 'cardsFrom']), variant: 'cards' },
}

function grassRows(subject: Subject<Grass>): Rows {
  const { set } = subject
  const grass = withDefaults(subject.props)
  const slider = (label: string, prop: keyof GrassProps, range: SliderRange) =>
    grass[prop] !== undefined && number(label, grass[prop] as number, range, (next) => set({ [prop]: next }))
  const stripes = grass.stripes === true ? {} : grass.stripes || undefined
  const stripeRow = (label: string, key: keyof Stripes, range: SliderRange) =>
    stripes &&
    number(label, stripes[key] ?? DEFAULT_STRIPES[key], range, (next) => set({ stripes: { ...stripes, [key]: next } }))
  const isBlades = grass.variant !== 'cards'
  return [
    propsChoice('preset', subject, ({ preset = 'meadow' }) => preset, PROPS_BY_PRESET),
    propsChoice('drawn as', subject, ({ variant = 'blades' }) => variant, PROPS_BY_VARIANT),
    isBlades && choice('blade', grass.blade!, ['curved', 'flat'], (blade) => set({ blade })),
    !isBlades && flag('billboard', grass.billboard ?? false, (next) => set({ billboard: next || undefined })),
    !isBlades && flag('crossed', grass.crossed ?? false, (next) => set({ crossed: next || undefined })),
    slider('height', 'height', [0.01, 2, 0.01]),
    slider('width', 'width', [0.001, 0.2, 0.001]),
    color('root', hexOf(grass.color!), (next) => set({ color: next })),
    color('tip', hexOf(grass.tipColor!), (next) => set({ tipColor: next })),
    isBlades && slider('droop', 'droop', [0, 2]),
    isBlades && slider('seeds', 'seedHeads', [0, 1, 0.001]),
    slider('clumping', 'clumping', [0, 1]),
    slider('patches', 'patchiness', [0, 1]),
    flag('stripes', stripes !== undefined, (next) => set({ stripes: next ? subject.original.stripes || true : false })),
    stripeRow('stripe width', 'width', [0.2, 5, 0.05]),
    stripeRow('stripe angle', 'angle', [-90, 90, 1]),
    stripeRow('stripe strength', 'strength', [0, 2]),
  ]
}

function foliageRows(subject: Subject<Foliage>): Rows {
  const types = Object.fromEntries(Object.keys(SPECIES).map((type) => [type, { ...cleared(MODEL_PROPS), type }]))
  return [propsChoice('type', subject, ({ type }) => type ?? 'your own', types)]
}

function glowRows({ props: { emissive, emissiveIntensity = 1 }, set }: Subject<DrawnPlant>): Rows {
  const isLinear = typeof emissive === 'object'
  const hex = hexOf(isLinear ? new Color(...emissive).getHex() : (emissive ?? 0))
  const text = isLinear ? emissive.map((part) => Number(part.toPrecision(3))).join(', ') : hex
  return [
    color('emissive', hex, (next) => set({ emissive: next }), text),
    emissive !== undefined && number('glow', emissiveIntensity, [0, 10], (next) => set({ emissiveIntensity: next })),
  ]
}

/** The values of `season` by their names in the list. Any other value is an autumn colour. */
const SEASONS = { 'its own': undefined, evergreen: 'evergreen', deciduous: 'deciduous', none: false } as const
const COLOURED = 'autumn colour'

function plantSeasonRows({ props: { season }, set }: Subject<DrawnPlant>): Rows {
  const values: Record<string, LookProps['season']> = { ...SEASONS, [COLOURED]: '#c2873a' }
  const chosen = Object.entries(SEASONS).find(([, value]) => value === season)?.[0] ?? COLOURED
  return [
    choice('season', chosen, Object.keys(values), (next) => set({ season: values[next] })),
    chosen === COLOURED && color('autumn', hexOf(season as ColorValue), (next) => set({ season: next })),
  ]
}

export function lookRows(subject: Subject<DrawnPlant>): Rows {
  const { props: plant, set } = subject
  const { scale, tint, wind, name } = withDefaults(plant)
  const split = typeof scale === 'object' && 'horizontal' in scale ? scale : undefined
  // A noise can go below 0, but a range of scales may not, so the ends are clamped.
  const [smallest, largest] = spanOf(split?.horizontal ?? (scale as Value)).map((end) => Math.max(0, end))
  const tints = parseTint(tint, name!).map((stop) => `#${stop.getHexString()}`)
  return [
    ...(plant.kind === 'grass' ? grassRows(subject as Subject<Grass>) : foliageRows(subject as Subject<Foliage>)),
    ...numberPair(['min scale', 'max scale'], [smallest, largest], [0, 4], (span) =>
      set({ scale: split ? { ...split, horizontal: span } : span }),
    ),
    color('tint', tints[0], (next) => set({ tint: next }), tints.length > 1 ? 'a gradient' : tints[0]),
    ...glowRows(subject),
    ...plantSeasonRows(subject),
    number('wind bend', wind?.bend ?? 1, [0, 3], (bend) => set({ wind: { ...plant.wind, bend } })),
  ]
}

export function renderRows({ props: plant, set }: Subject<DrawnPlant>): Rows {
  const complete = withDefaults(plant)
  const pass = materialOptionsOf(complete, plant.name!)
  const mode = (label: string, prop: keyof LookProps, value: boolean) =>
    flag(label, value, (next) => set({ [prop]: next }))
  return [
    choice('lighting', pass.lighting, ['dynamic', 'baked', 'unlit'], (lighting) => set({ lighting })),
    mode('blended', 'alphaBlend', pass.alphaBlend),
    mode('two sides', 'doubleSided', pass.doubleSided ?? true),
    mode('best side', 'bestSided', complete.bestSided ?? false),
    mode('shadows', 'castShadow', pass.castShadow),
    mode('shadowed', 'receiveShadow', pass.receiveShadow),
  ]
}
