import type { ReactNode } from 'react'
import { fields } from '../../core/description/fields'
import { clearingMargin } from '../../core/description/landscapeSchema'
import { useFeature } from '../../react/useEntry'
import { clearingFeature } from './clearingFeature'

export interface ClearingProps {
  /** Metres around the meshes that stay bare too. @defaultValue 0 */
  margin?: number
  /** The meshes whose footprints stay bare. */
  children?: ReactNode
}

export const clearingSchema = fields({ margin: clearingMargin })

/** Keeps every plant out of the footprint of the meshes inside it, and follows them when they move. */
export function Clearing({ margin = 0, children }: ClearingProps) {
  const marker = useFeature('<Clearing>', clearingSchema, clearingFeature, { margin })
  return <primitive object={marker}>{children}</primitive>
}
