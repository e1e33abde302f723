import { withoutUndefined } from '../../core/description/defaults'
import { list, optionalFields } from '../../core/description/fields'
import type { StaticShadowsProps } from './BakedLight'
import { objectOrRef } from '../../react/objectOrRef'
import { useEntry } from '../../react/useEntry'

const schema = optionalFields({ sun: objectOrRef, occluders: list(objectOrRef, 0, 100_000) })

/** Sun shadows from hills and named objects, baked into the tiles with no shadow map, and again when the sun moves. */
export function StaticShadows(props: StaticShadowsProps) {
  return (
    <primitive
      object={useEntry('<StaticShadows>', schema, {
        role: 'effect',
        props: withoutUndefined(props),
        option: 'staticShadows',
      })}
    />
  )
}
