import * as v from 'valibot'
import { between, optionalFields } from '../../core/description/fields'

/** In this month every plant looks as it does without a `<Season>`. */
export const MIDSUMMER = 7

export const DEFAULT_SEASON = { month: MIDSUMMER, snow: 0 }

export type SeasonSettings = typeof DEFAULT_SEASON

export const seasonSchema = optionalFields({
  month: v.custom<number>(
    (input) => typeof input === 'number' && input >= 1 && input < 13,
    'use a number from 1 to 12.99 (1 is January, and 12 is December)',
  ),
  snow: between(0, 1),
})
