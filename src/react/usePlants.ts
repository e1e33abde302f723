import { useFrame, useThree } from '@react-three/fiber'
import { useCallback, useEffect, useMemo } from 'react'
import * as v from 'valibot'
import { useStore } from 'zustand'
import { between, fields, text, validate } from '../core/description/fields'
import type { Plant } from '../core/description/types'
import { NearbyPlants } from '../engine/handle/NearbyPlants'
import { resolveObject, type ObjectOrRef } from '../engine/scene/ObjectOrRef'
import { useEngine } from './context'
import { objectOrRef } from './objectOrRef'

export interface UsePlantsOptions {
  /** An object or a ref to one; null lists nothing. @defaultValue the camera */
  around?: ObjectOrRef
  /** Metres along the map, whatever the heights. */
  radius: number
}

const schema = fields({ around: v.optional(objectOrRef), radius: between(0, 1e6, 'metres') })

/** A live list of the plants near an object, in world space. It renders again only when they change. */
export function usePlants(name: string, options: UsePlantsOptions): readonly Plant[] {
  validate(text, name, "usePlants' name")
  validate(schema, options, "usePlants' options")
  const { around, radius } = options
  const engine = useEngine('usePlants()')
  const camera = useThree((state) => state.camera)
  const nearby = useMemo(() => new NearbyPlants(name, engine.handle, engine.live, engine.root), [name, engine])

  const follow = useCallback(() => {
    try {
      // Wait until the terrain has first been shown, because until then some plants may not have registered.
      if (engine.failures.fatal || engine.shown.getState() === engine.shown.getInitialState()) return
      nearby.follow(around === undefined ? camera : resolveObject(around), radius)
    } catch (error) {
      engine.fail(error)
    }
  }, [engine, nearby, around, camera, radius])

  useFrame(follow)
  // This keeps the list up to date with edits and new props even when no frame runs.
  useEffect(() => {
    follow()
    return engine.shown.subscribe(follow)
  }, [engine, follow])
  return useStore(nearby.store)
}
