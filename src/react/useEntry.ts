import { useThree } from '@react-three/fiber'
import { useLayoutEffect, useMemo, useState } from 'react'
import { Group } from 'three'
import type { GenericSchema } from 'valibot'
import { useStore } from 'zustand'
import { withoutUndefined } from '../core/description/defaults'
import { validate } from '../core/description/fields'
import type { Feature } from '../engine/Feature'
import { canvasEntries, type Entries, type Entry } from '../engine/input/Entries'
import { useEngine } from './context'
import { rendererOf } from './rendererOf'
import { useLandscapeCode } from './useLandscapeCode'
import { useStable } from './useStable'

/** Validates the props, and keeps them among the entries for as long as the component is mounted. */
function useRegistration(entries: Entries, component: string, schema: GenericSchema, entry: Entry): Group {
  const [marker] = useState(() => new Group())
  const stable = useStable(entry)
  useMemo(() => validate(schema, stable.props, component), [schema, stable, component])
  useLayoutEffect(() => {
    entries.set(marker, stable)
    return () => entries.set(marker, undefined)
  }, [entries, marker, stable])
  return marker
}

/**
 * Adds a child to its terrain, and returns the marker that the child must render. An error that the child causes later,
 * such as a file that fails to load, is thrown from here, so that a boundary around the child can catch it.
 */
export function useEntry(component: string, schema: GenericSchema, entry: Entry): Group {
  const { state, failures } = useEngine(component)
  const marker = useRegistration(state.children, component, schema, entry)
  useLandscapeCode({
    layers: [entry.role === 'layer' ? entry.props : { plants: entry.role === 'plant' ? [entry.props] : [] }],
  })
  useLayoutEffect(() => {
    if (entry.role === 'layer' || entry.role === 'layers') state.checkOrder()
  })
  const failure = useStore(failures.store, (all) => all.get(marker))
  if (failure) throw failure
  return marker
}

/** Adds a feature to the enclosing terrain, and returns the marker that the component must render. */
export function useFeature<Props extends object>(
  component: string,
  schema: GenericSchema,
  feature: Feature<Props>,
  props: Props,
): Group {
  return useEntry(component, schema, { role: 'feature', feature, props: withoutUndefined(props) })
}

/** Adds a feature to every terrain of the canvas. The component may be inside a terrain or outside all of them. */
export function useCanvasFeature<Props extends object>(
  component: string,
  schema: GenericSchema,
  feature: Feature<Props>,
  props: Props,
): Group {
  const entries = canvasEntries(useThree(rendererOf))
  return useRegistration(entries, component, schema, { role: 'feature', feature, props: withoutUndefined(props) })
}
