import { isTextured, LAYER_PRESETS } from '../../core/description/layerLook'
import type { LayerProps } from '../../core/description/types'
import { choice, color, flag, propsChoice, type Rows, type Subject } from './controls'
import { hexOf } from './lookRows'
import { roadRows } from './roadRows'
import { ruleRows } from './ruleRows'

export const SOIL = '#8a7355'

const NONE = 'none'
const EVERYWHERE = { rule: undefined, mask: undefined, areas: undefined }
const PLACES = {
  everywhere: EVERYWHERE,
  'where painted': { ...EVERYWHERE, areas: [] },
  'by height and slope': { ...EVERYWHERE, rule: { slope: [15, 90] } },
  'on the shore': { ...EVERYWHERE, rule: { shore: [-3, 0.5] } },
}

function hiddenBy({ hides = true }: LayerProps): string {
  return hides === true ? 'all below' : [hides || []].flat().join(', ') || 'nothing'
}

function placeOf({ rule, mask, areas }: LayerProps): string {
  if (mask || areas?.length) return mask ? 'by its mask' : 'in its areas'
  if (!areas && rule?.shore) return 'on the shore'
  return areas ? 'where painted' : rule ? 'by height and slope' : 'everywhere'
}

export function layerRows(subject: Subject<LayerProps>): Rows {
  const { props: layer, original, set } = subject
  const setColoured = (isOn: boolean) => set({ color: isOn ? (original.color ?? SOIL) : undefined })
  return [
    choice('preset', layer.preset ?? NONE, [NONE, ...LAYER_PRESETS], (next) =>
      set({ preset: next === NONE ? undefined : next }),
    ),
    isTextured(layer) && choice('tiling', layer.tiling ?? 'random', ['random', 'regular'], (tiling) => set({ tiling })),
    flag('coloured', layer.color !== undefined, setColoured),
    layer.color !== undefined && color('colour', hexOf(layer.color), (next) => set({ color: next })),
    propsChoice('hides', subject, hiddenBy, { 'all below': { hides: undefined }, nothing: { hides: false } }),
    propsChoice('lies', subject, placeOf, PLACES),
    ...roadRows(subject),
    ...ruleRows(subject),
  ]
}
