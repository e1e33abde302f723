import type { EventHandlers, ThreeEvent } from '@react-three/fiber'
import { useCallback, useLayoutEffect } from 'react'
import type { Intersection, Object3D, Raycaster, Texture } from 'three'
import { fields } from '../../core/description/fields'
import { plantSchema } from '../../core/description/plantSchema'
import type { FoliageProps as Description, Plant } from '../../core/description/types'
import { hashText } from '../../core/hash'
import { plantInWorld } from '../../engine/handle/plantInWorld'
import { useEngine } from '../../react/context'
import { plainProps, type WithThreeColors } from '../../react/plainProps'
import { useEntry, useFeature } from '../../react/useEntry'
import { foliageFeature } from './foliageFeature'
import type { FoliageRenderer } from './FoliageRenderer'

/** A pointer event on a plant, which is in world space, as `plantsIn` gives it. */
export type PlantEvent<Native = PointerEvent> = ThreeEvent<Native> & { plant: Plant; plantId: string }

type PlantHandlers = {
  [Name in keyof EventHandlers]?: NonNullable<EventHandlers[Name]> extends (event: ThreeEvent<infer Native>) => void
    ? Name extends 'onPointerMissed'
      ? EventHandlers[Name]
      : (event: PlantEvent<Native>) => void
    : EventHandlers[Name]
}

export type FoliageProps = WithThreeColors<Description<Object3D, Texture>> & PlantHandlers

const isHandler = ([name]: [string, unknown]) => /^on[A-Z]/.test(name)

const NO_PROPS = /* @__PURE__ */ fields({})

/** Asks the renderer for the code that finds the plant under a pointer, which is loaded on demand. */
function Picking() {
  return <primitive object={useFeature('<Foliage>', NO_PROPS, foliageFeature, {})} />
}

/** Instanced plants: a built-in `type`, a glTF file or your own object. Its pointer events carry the plant that was hit. */
export function Foliage(props: FoliageProps) {
  const entries = Object.entries(props)
  const description = plainProps<Description<Object3D, Texture>>(
    Object.fromEntries(entries.filter((entry) => !isHandler(entry))),
  )
  const marker = useEntry('<Foliage>', plantSchema, { role: 'plant', feature: foliageFeature, props: description })
  const engine = useEngine('<Foliage>')
  const handlers = Object.fromEntries(entries.filter(isHandler))
  const isPickable = Object.values(handlers).some(Boolean)

  const raycast = useCallback(
    (raycaster: Raycaster, intersections: Intersection[]) => {
      // Plants are hit only if they have a handler. Otherwise a fern would take the clicks that are meant for the
      // ground.
      const name = isPickable ? engine.state.names.plants.get(marker) : undefined
      const renderer = engine.renderer?.rendererOf(foliageFeature) as FoliageRenderer | undefined
      for (const { plant, ...hit } of (name !== undefined && renderer?.pick(name, raycaster)) || []) {
        // Fiber tells the hits on one object apart by their instance.
        const extras = {
          plant: plantInWorld(plant, engine.root.matrixWorld),
          plantId: plant.id,
          instanceId: hashText(0, plant.id) >>> 0,
        }
        intersections.push({ ...hit, ...extras, object: marker })
      }
    },
    [engine, marker, isPickable],
  )
  // The marker stands for the plants, so rays must find it on the terrain's render layers.
  useLayoutEffect(() => void Object.assign(marker, { layers: engine.root.layers }), [marker, engine])
  return (
    <primitive object={marker} raycast={raycast} {...handlers}>
      {isPickable && <Picking />}
    </primitive>
  )
}
