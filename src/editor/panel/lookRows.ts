import { withDefaults } from '../../core/description/defaults'
import type { ColorValue, FoliageProps, GrassProps, LookProps, Value } from '../../core/description/types'
import { spanOf } from '../../core/planting/traits'
import { PRESETS, type PresetName } from '../../core/presets'
import { SPECIES } from '../../core/species'
import { parseColor, parseTint } from '../../engine/plants/colors'
import { CARD_PROPS } from '../../features/grass/completeGrass'
import { materialOptionsOf } from '../../engine/plants/MaterialOptions'
import { choice, color, flag, number, type Rows, type Setter } from './controls'

type Drawn = ({ kind: 'grass' } & GrassProps) | ({ kind?: 'foliage' } & FoliageProps)

const MODEL_PROPS = ['src', 'model', 'shape', 'map', 'lods', 'variants', 'modelScale']

const cleared = (props: string[]) => Object.fromEntries(props.map((prop) => [prop, undefined]))
export const hexOf = (value: ColorValue) => `#${parseColor(value, 'the colour').getHexString()}`

function grassRows(given: Drawn & { kind: 'grass' }, set: Setter): Rows {
  const grass = withDefaults(given)
  const slider = (label: string, prop: keyof GrassProps, range: [number, number, number?]) =>
    grass[prop] !== undefined && number(label, grass[prop] as number, range, (next) => set({ [prop]: next }))
  const isBlades = grass.variant !== 'cards'
  return [
    // The grass's own props would hide the preset.
    choice('preset', grass.preset ?? 'meadow', Object.keys(PRESETS) as PresetName[], (preset) =>
      set({ ...cleared(Object.keys(PRESETS[preset])), preset }),
    ),
    // A card stands for several blades, so a density or a width of one does not suit the other.
    choice('drawn as', grass.variant ?? 'blades', ['blades', 'cards'], (variant) =>
      set({
        ...cleared(['density', 'width', 'cardsFrom', ...(variant === 'blades' ? [...CARD_PROPS, 'variants'] : [])]),
        variant,
      }),
    ),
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
  ]
}

export function lookRows(plant: Drawn, set: Setter): Rows {
  const { scale, tint, wind, name } = withDefaults(plant)
  const split = typeof scale === 'object' && 'horizontal' in scale ? scale : undefined
  const [smallest, largest] = spanOf(split?.horizontal ?? (scale as Value))
  const resize = (low: number, high: number) => {
    const span = [Math.max(low, 0), high]
    return set({ scale: split ? { ...split, horizontal: span } : span })
  }
  const own =
    plant.kind === 'grass'
      ? grassRows(plant, set)
      : [
          choice('type', plant.type ?? 'your own', Object.keys(SPECIES), (type) =>
            set({ ...cleared(MODEL_PROPS), type }),
          ),
        ]
  return [
    ...own,
    number('min scale', smallest, [0, 4], (next) => resize(next, Math.max(next, largest))),
    number('max scale', largest, [0, 4], (next) => resize(Math.min(next, smallest), next)),
    color('tint', `#${parseTint(tint, name!)[0].getHexString()}`, (next) => set({ tint: next })),
    number('wind bend', spanOf(wind?.bend ?? 1)[1], [0, 3], (bend) => set({ wind: { ...plant.wind, bend } })),
  ]
}

export function renderRows(plant: Drawn, set: Setter): Rows {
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
