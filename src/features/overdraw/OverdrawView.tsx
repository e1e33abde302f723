import { between, fields } from '../../core/description/fields'
import { useFeature } from '../../react/useEntry'
import { overdrawFeature } from './overdrawFeature'

export interface OverdrawViewProps {
  /** What each shaded pixel adds, of 255. @defaultValue 12 */
  step?: number
}

export const overdrawViewSchema = fields({ step: between(1, 255) })

/** Shows what the plants cost, in place of the landscape: green for each pixel that is kept, red for each discarded. */
export function OverdrawView({ step = 12 }: OverdrawViewProps) {
  return <primitive object={useFeature('<OverdrawView>', overdrawViewSchema, overdrawFeature, { step })} />
}
