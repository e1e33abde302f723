import type { Range, Rule } from '../../core/description/types'
import { choice, numberPair, type Rows, type Subject } from './controls'

const NOTHING = 'nothing'
const UNDER_A_WOOD: Range = [0.5, 1]
const CLOSE_BY: Range = [0, 3]

const labelOf = (of: string | readonly string[] | undefined) => [of ?? []].flat().join(', ') || NOTHING

/** The rows by which a plant or a layer keeps under or near one of the `others`, which are names of plants. */
export function followRows({ props: { rule }, original, set }: Subject<{ rule?: Rule }>, others: string[]): Rows {
  const { canopy, near } = rule ?? {}
  function setRule(parts: Rule) {
    const entries = Object.entries({ ...rule, ...parts }).filter(([, part]) => part !== undefined)
    return set({ rule: entries.length > 0 ? Object.fromEntries(entries) : undefined })
  }
  /** The plants that the original props named stay in the list, since they may be several. */
  function plantsRow(key: string, part: 'canopy' | 'near', defaults: object) {
    const given = original.rule?.[part]?.of
    const shown = labelOf(rule?.[part]?.of)
    const options = [...new Set([NOTHING, labelOf(given), shown, ...others])]
    const choose = (option: string) => {
      const of = option === labelOf(given) ? given : option
      return setRule({ [part]: option === NOTHING ? undefined : { ...defaults, ...rule?.[part], of } })
    }
    return options.length > 1 && choice(key, shown, options, choose)
  }
  const covers = numberPair(['min cover', 'max cover'], canopy?.cover ?? UNDER_A_WOOD, [0, 1], (cover) =>
    setRule({ canopy: { ...canopy!, cover } }),
  )
  const distances = numberPair(['from (m)', 'to (m)'], near?.distance ?? CLOSE_BY, [0, 20], (distance) =>
    setRule({ near: { ...near!, distance } }),
  )
  return [
    plantsRow('under', 'canopy', { cover: UNDER_A_WOOD }),
    ...covers.map((row) => canopy && row),
    plantsRow('near', 'near', { distance: CLOSE_BY }),
    ...distances.map((row) => near && row),
  ]
}
