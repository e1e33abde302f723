import type { ReactNode } from 'react'
import { fields } from '../../core/description/fields'
import { clearingMargin } from '../../core/description/landscapeSchema'
import { ClearingTracer } from './ClearingTracer'
import { useEntry } from '../../react/useEntry'

export interface ClearingProps {
  /** Metres around the meshes that stay bare too. @defaultValue 0 */
  margin?: number
  /** The meshes whose footprints stay bare. */
  children?: ReactNode
}

export const clearingSchema = fields({ margin: clearingMargin })

/** Keeps every plant out of the footprint of the meshes inside it, and follows them when they move. */
export function Clearing({ margin = 0, children }: ClearingProps) {
  const marker = useEntry('<Clearing>', clearingSchema, { role: 'clearing', props: { margin }, Tracer: ClearingTracer })
  return <primitive object={marker}>{children}</primitive>
}
