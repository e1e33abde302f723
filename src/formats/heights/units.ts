import type { HeightUnit } from '../../core/description/groundTypes'

const FOOT = 0.3048
const SURVEY_FOOT = 1200 / 3937

export function metresIn(unit: HeightUnit): number {
  return typeof unit === 'number' ? unit : { metres: 1, feet: FOOT, 'us-survey-feet': SURVEY_FOOT }[unit]
}

/** A band's unit is free text, so these are the spellings in use. The first that matches counts. */
const SPELLINGS: readonly [RegExp, number][] = [
  [/^(us ?(survey )?|survey )(ft|foot|feet)\b|^(ft|foot|feet) ?(us|survey)\b/, SURVEY_FOOT],
  [/^(int(l|ernational)? ?)?(ft|foot|feet)\b/, FOOT],
  [/^(m|masl|met(re|er)s?)\b/, 1],
  [/^(dm|decimet(re|er)s?)\b/, 0.1],
  [/^(cm|centimet(re|er)s?)\b/, 0.01],
  [/^(mm|millimet(re|er)s?)\b/, 0.001],
  [/^(km|kilomet(re|er)s?)\b/, 1000],
  [/^(in|inch|inches)$/, 0.0254],
  [/^(yd|yards?)\b/, 0.9144],
  [/^(fath|fathoms?)\b/, 1.8288],
]

/** The metres in a unit that is written out, such as 'ftUS' or 'Meters'. */
export function metresInNamedUnit(name: string): number | undefined {
  const words = name
    .toLowerCase()
    .replaceAll('.', '')
    .replace(/[^a-z]+/g, ' ')
    .trim()
  return SPELLINGS.find(([spelling]) => spelling.test(words))?.[1]
}
