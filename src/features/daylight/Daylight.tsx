import { useFrame, useThree } from '@react-three/fiber'
import { useImperativeHandle, useLayoutEffect, useMemo, type Ref } from 'react'
import type { Group } from 'three'
import * as v from 'valibot'
import { useStore } from 'zustand'
import { withoutUndefined } from '../../core/description/defaults'
import { validate } from '../../core/description/fields'
import { isPaintingTextures } from '../../engine/environment/tilingTexture'
import { rendererOf } from '../../react/rendererOf'
import { useCanvasFeature } from '../../react/useEntry'
import { useLongView } from '../../react/useLongView'
import { useStable } from '../../react/useStable'
import { createDaylightBackend, daylightFeature } from './daylightFeature'
import { createDaylightHandle, type DaylightHandle } from './daylightHandle'
import { DaylightRig } from './DaylightRig'
import { daylightSchema, DEFAULT_DAYLIGHT, type DaylightSettings } from './daylightSettings'
import { daylightStoreOf } from './daylightStore'

export interface DaylightProps {
  /** 0..24: the time of day. The sun rises at about 5.5, is highest at 12 and sets at about 18.5. @defaultValue 9 */
  hour?: number
  /** 0..1: about the share of the sky that clouds cover. 1 is overcast. @defaultValue 0.35 */
  cloudiness?: number
  /** 0..1: 0 is perfectly clear air, 0.6 a misty day and 1 fog. @defaultValue 0.3 */
  haze?: number
  /** Degrees north of the equator, or south if negative. The sun stands higher near 0. @defaultValue 45 */
  latitude?: number
  /** Degrees by which north is turned from −Z toward +X. It turns the sun's whole path. @defaultValue 0 */
  north?: number
  /** Whether objects cast shadows. It switches the canvas's shadow maps on. @defaultValue true */
  shadows?: boolean
  /** Metres ahead of the camera at which objects' shadows have faded out. Less gives sharper ones. @defaultValue 120 */
  shadowDistance?: number
  /** False draws no sky, so that the scene's own background shows. @defaultValue true */
  sky?: boolean
  /** Receives the handle, which changes `hour`, `cloudiness` and `haze` from `useFrame`. */
  ref?: Ref<DaylightHandle>
}

const anything = v.any()

/** Gives a setting to the rig when it changes, and only then, so that other renders leave the ref's values alone. */
function useSetting<Name extends keyof DaylightSettings>(rig: DaylightRig, name: Name, settings: DaylightSettings) {
  const value = settings[name]
  const invalidate = useThree((state) => state.invalidate)
  useLayoutEffect(() => {
    Object.assign(rig.settings, { [name]: value })
    rig.applySettings()
    invalidate()
  }, [rig, name, value, invalidate])
}

/** Lights the scene on either renderer, and returns the marker that the component must render. */
export function useDaylight({ ref, ...props }: DaylightProps, createBackend: typeof createDaylightBackend): Group {
  validate(daylightSchema, props, '<Daylight>')
  const renderer = useThree(rendererOf)
  const scene = useThree((state) => state.scene)
  const get = useThree((state) => state.get)
  const rig = useMemo(() => new DaylightRig(scene), [scene])
  const store = daylightStoreOf(scene)
  const given = useStable(withoutUndefined(props))
  const settings = { ...DEFAULT_DAYLIGHT, ...given, ...useStore(store, (state) => state.edited) }

  useLongView()
  useSetting(rig, 'hour', settings)
  useSetting(rig, 'cloudiness', settings)
  useSetting(rig, 'haze', settings)
  useSetting(rig, 'latitude', settings)
  useSetting(rig, 'north', settings)
  useSetting(rig, 'shadows', settings)
  useSetting(rig, 'shadowDistance', settings)
  useSetting(rig, 'sky', settings)
  useLayoutEffect(() => rig.mount(() => createBackend(renderer, rig)), [rig, renderer, createBackend])
  useLayoutEffect(() => {
    store.setState({ props: given })
    return () => store.setState({ props: undefined })
  }, [store, given])
  useImperativeHandle(ref, () => {
    // The other frame loops need no request, and fiber's `invalidate` allocates.
    return createDaylightHandle(rig, () => get().frameloop === 'demand' && get().invalidate())
  }, [rig, get])
  useFrame(({ invalidate }, delta) => {
    rig.advance(delta)
    if (isPaintingTextures()) invalidate()
  })

  // The terrains learn only of the rig, so that a change of the hour does not make them read their props again.
  return useCanvasFeature('<Daylight>', anything, daylightFeature, { rig })
}

/** A sky with clouds, a sun, a moon and stars, with their light, haze and shadows. It goes inside or outside `<Terrain>`. */
export function Daylight(props: DaylightProps) {
  return <primitive object={useDaylight(props, createDaylightBackend)} />
}
