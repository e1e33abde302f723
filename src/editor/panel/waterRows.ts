import type { WaterDescription } from '../../core/description/types'
import type { WaterPlan } from '../../core/plan/EarthworksPlan'
import { DEFAULT_LOOKS } from '../../core/water/defaultLooks'
import { DEFAULT_RIVER_WIDTH } from '../../core/water/planRivers'
import { kindOf } from '../../core/water/waterSchema'
import { color, flag, number, type Rows, type SliderRange, type Subject } from './controls'
import { hexOf } from './lookRows'

/** `plan` gives the level and the depth that were worked out for the water at `index`, where its props leave them open. */
export function waterRows(subject: Subject<WaterDescription>, plan: WaterPlan | undefined, index: number): Rows {
  const { props: water, original, set } = subject
  const kind = kindOf(water)
  const lake = plan?.lakes.find((each) => each.index === index)
  const river = plan?.rivers.find((each) => each.index === index)
  const { level = lake?.level ?? 0, depth = lake?.depth ?? river?.depth.at(-1) ?? 0 } = water
  const { width = DEFAULT_RIVER_WIDTH, ripples = 1, foam = 1, mirror = false } = water
  const { color: deep = DEFAULT_LOOKS[kind].color, clarity = DEFAULT_LOOKS[kind].clarity } = water
  const row = (key: string, value: Parameters<typeof number>[1], range: SliderRange) =>
    number(key, value, range, (next) => set({ [key]: next }))
  // The slider must not move under the pointer, so its middle changes only in large steps.
  const middle = original.level ?? 50 * Math.round(level / 50)
  return [
    kind !== 'river' && row('level', level, [middle - 40, middle + 40]),
    kind === 'river' && row('width', width, [1, 40]),
    kind !== 'sea' && plan?.cell !== 0 && row('depth', depth, [0.1, 12]),
    color('colour', hexOf(deep), (next) => set({ color: next })),
    row('clarity', clarity, [0.2, 20]),
    row('ripples', ripples, [0, 3]),
    row('foam', foam, [0, 3]),
    kind !== 'river' && flag('mirror', mirror, (next) => set({ mirror: next })),
  ]
}
