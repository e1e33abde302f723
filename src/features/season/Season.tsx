import { useThree } from '@react-three/fiber'
import { useImperativeHandle, useLayoutEffect, useMemo, type Ref } from 'react'
import * as v from 'valibot'
import { useStore } from 'zustand'
import { withoutUndefined } from '../../core/description/defaults'
import { validate } from '../../core/description/fields'
import { sharedSkyOf } from '../../engine/environment/sharedSky'
import { useCanvasFeature } from '../../react/useEntry'
import { useStable } from '../../react/useStable'
import { seasonFeature } from './seasonFeature'
import { createSeasonHandle, type SeasonHandle } from './SeasonHandle'
import { DEFAULT_SEASON, seasonSchema } from './seasonSettings'
import { seasonStoreOf } from './seasonStore'

export interface SeasonProps {
  /** 1..12, as in the north. Fractions lie between months, and those above 12 lead back to 1. @defaultValue 7 */
  month?: number
  /** 0..1: 0.2 leaves patches, 0.6 covers open ground, and 1 is deep winter. `month` brings none. @defaultValue 0 */
  snow?: number
  /** Receives the handle, which changes `month` and `snow` from `useFrame`. */
  ref?: Ref<SeasonHandle>
}

const anything = v.any()

/** Gives a value to the handle when it changes, and only then, so that other renders leave the ref's values alone. */
function useSetting(handle: SeasonHandle, name: keyof SeasonHandle, value: number) {
  useLayoutEffect(() => void Object.assign(handle, { [name]: value }), [handle, name, value])
}

/** Takes every plant through its year, and lays snow. It is a look only, and goes inside or outside `<Terrain>`. */
export function Season({ ref, ...props }: SeasonProps) {
  validate(seasonSchema, props, '<Season>')
  const scene = useThree((state) => state.scene)
  const get = useThree((state) => state.get)
  // The other frame loops need no request, and fiber's `invalidate` allocates.
  const handle = useMemo(() => createSeasonHandle(() => get().frameloop === 'demand' && get().invalidate()), [get])
  const store = seasonStoreOf(scene)
  const given = useStable(withoutUndefined(props))
  const { month, snow } = { ...DEFAULT_SEASON, ...given, ...useStore(store, (state) => state.edited) }

  useSetting(handle, 'month', month)
  useSetting(handle, 'snow', snow)
  useLayoutEffect(() => {
    const sky = sharedSkyOf(scene)
    if (sky.season) throw new Error('Sward: this scene has 2 <Season> components. Keep one.')
    sky.season = handle
    return () => void (sky.season = undefined)
  }, [scene, handle])
  useLayoutEffect(() => {
    store.setState({ props: given })
    return () => store.setState({ props: undefined })
  }, [store, given])
  useImperativeHandle(ref, () => handle, [handle])

  // Terrains are given a function that returns the settings, so that a new month does not count as a change of props.
  const read = useMemo(() => () => handle, [handle])
  return <primitive object={useCanvasFeature('<Season>', anything, seasonFeature, { read })} />
}
