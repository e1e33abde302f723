import type { LayerProps, Range } from '../../core/description/types'
import { clamp } from '../../core/scalar'
import { choice, color, flag, number, type Rows, type Setter } from './controls'
import { hexOf } from './lookRows'

export const SOIL = '#8a7355'

const EVERYWHERE = { rule: undefined, mask: undefined, areas: undefined }
const PLACES = {
  everywhere: EVERYWHERE,
  'where painted': { ...EVERYWHERE, areas: [] },
  'by height and slope': { ...EVERYWHERE, rule: { slope: [15, 90] } },
}
/** Metres. A rule may be open-ended, and a slider cannot. */
const HIGHEST = 9000

function placeOf({ rule, mask, areas }: LayerProps): string {
  if (mask || areas?.length) return mask ? 'by its mask' : 'in its areas'
  return areas ? 'where painted' : rule ? 'by height and slope' : 'everywhere'
}

/** A surface is coloured by its owner. */
export function layerRows(layer: LayerProps, isSurface: boolean, set: Setter): Rows {
  const { rule } = layer
  const limits = (key: 'height' | 'slope', whole: Range) => {
    const [low, high] = rule?.[key] ?? whole
    const limit = (label: string, value: number, spanFor: (next: number) => Range) =>
      rule &&
      number(label, clamp(value, ...whole), [...whole, 1], (next) => set({ rule: { ...rule, [key]: spanFor(next) } }))
    return [
      limit(`min ${key}`, low, (next) => [next, Math.max(next, high)]),
      limit(`max ${key}`, high, (next) => [Math.min(next, low), next]),
    ]
  }
  return [
    !isSurface && flag('coloured', layer.color !== undefined, (isOn) => set({ color: isOn ? SOIL : undefined })),
    layer.color !== undefined && color('colour', hexOf(layer.color), (next) => set({ color: next })),
    choice('lies', placeOf(layer), Object.keys(PLACES), (place) => set(PLACES[place as keyof typeof PLACES])),
    ...limits('slope', [0, 180]),
    ...limits('height', [-HIGHEST, HIGHEST]),
  ]
}
