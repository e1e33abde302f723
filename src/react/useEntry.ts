import { useLayoutEffect, useMemo, useState } from 'react'
import { Group } from 'three'
import type { GenericSchema } from 'valibot'
import { validate } from '../core/description/fields'
import { useRegistry } from './context'
import type { Entry } from './Registry'
import { useStable } from './useStable'

/** Validates a child's props and registers them with its terrain. Returns the marker that the child must render. */
export function useEntry(component: string, schema: GenericSchema, entry: Entry): Group {
  const registry = useRegistry(component)
  const [marker] = useState(() => new Group())
  const stable = useStable(entry)
  useMemo(() => validate(schema, stable.props, component), [schema, stable, component])

  useLayoutEffect(() => {
    registry.set(marker, stable)
    return () => registry.set(marker, undefined)
  }, [registry, marker, stable])

  useLayoutEffect(() => {
    if (stable.role === 'layer') registry.checkOrder()
  })
  return marker
}
