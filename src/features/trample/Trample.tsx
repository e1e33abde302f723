import { between, fields } from '../../core/description/fields'
import { useCanvasFeature } from '../../react/useEntry'
import { trampleFeature } from './trampleFeature'
import type { TrampleProps } from './TrampleProps'

export const trampleSchema = fields({
  radius: between(0, 40, 'metres'),
  strength: between(0, 1),
  recovery: between(0.01, 600, 'seconds'),
})

/** As a child of any moving object, inside a `<Terrain>` or not: parts the plants around it and leaves a trail. */
export function Trample({ radius = 0.6, strength = 1, recovery = 4 }: TrampleProps) {
  return (
    <primitive object={useCanvasFeature('<Trample>', trampleSchema, trampleFeature, { radius, strength, recovery })} />
  )
}
