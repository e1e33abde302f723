import { withoutUndefined } from '../core/description/defaults'
import { windSchema } from '../engine/environment/windSchema'
import type { WindProps } from '../engine/environment/WindState'
import { useEntry } from './useEntry'

/** The wind that a terrain's grass and plants share. Without it there is a gentle one. */
export function Wind(props: WindProps) {
  return <primitive object={useEntry('<Wind>', windSchema, { role: 'wind', props: withoutUndefined(props) })} />
}
