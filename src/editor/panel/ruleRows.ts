import type { Range, Rule } from '../../core/description/types'
import { number, numberPair, type Rows, type SliderRange, type Subject } from './controls'

/**
 * The rows of a layer's or a plant's `rule`, if it has one. `prefix` keeps their labels apart from those of `facing`.
 */
export function ruleRows({ props: { rule }, set }: Subject<{ rule?: Rule }>, prefix = ''): Rows {
  const change = (part: Rule) => set({ rule: { ...rule, ...part } })
  const limits = (key: 'height' | 'slope' | 'curvature' | 'shore', unlimited: Range, range: SliderRange) =>
    numberPair([`${prefix}min ${key}`, `${prefix}max ${key}`], rule?.[key] ?? unlimited, range, (span) =>
      change({ [key]: span }),
    )
  const [from, to] = rule?.aspect ?? [0, 360]
  return [
    ...limits('slope', [0, 180], [0, 180]),
    ...limits('height', [-Infinity, Infinity], [-100, 1000]),
    number('shelter', rule?.shelter ?? 0, [-300, 300], (shelter) => change({ shelter })),
    number('ragged height', rule?.ragged?.height ?? 0, [0, 200], (height) =>
      change({ ragged: { ...rule?.ragged, height } }),
    ),
    ...limits('curvature', [-Infinity, Infinity], [-5, 5]),
    // An aspect may wrap past north, so its ends are in no order.
    number('aspect from', from, [0, 360], (next) => change({ aspect: [next, to] })),
    number('aspect to', to, [0, 360], (next) => change({ aspect: [from, next] })),
    ...(rule?.shore ? limits('shore', rule.shore, [-5, 5]) : []),
  ].map((row) => rule && row)
}
