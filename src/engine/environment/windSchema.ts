import * as v from 'valibot'
import { between, optionalFields, point } from '../../core/description/fields'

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
