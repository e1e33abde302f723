import * as v from 'valibot'
import { withoutUndefined } from '../core/description/defaults'
import { between, optionalFields, point } from '../core/description/fields'
import type { WindProps } from '../engine/environment/WindState'
import { useEntry } from './useEntry'

export const windSchema = optionalFields({
  direction: v.pipe(
    point,
    v.check(([x, z]) => x !== 0 || z !== 0, 'use a direction such as [1, 0]; for no wind, set strength to 0'),
  ),
  strength: between(0, 10),
  gusts: between(0, 1),
  speed: between(0, 200, 'metres per second'),
  time: between(-1e13, 1e13, 'seconds'),
})

/** The wind that a terrain's grass and plants share. Without it there is a gentle one. */
export function Wind(props: WindProps) {
  return <primitive object={useEntry('<Wind>', windSchema, { role: 'wind', props: withoutUndefined(props) })} />
}
