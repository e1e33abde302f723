import { useEffect, useState } from 'react'
import { useStore } from 'zustand'
import { useRegistry } from '../react/context'
import { Changes, type Target } from './Changes'
import { folderTitles } from './folderTitles'
import { plantKnobs, windKnobs, type Knob } from './knobs'
import { Slider, type LevaStore } from './Slider'

export interface TerrainControlsProps {
  /** A leva folder to put the others in, which keeps two terrains apart. @defaultValue none */
  folder?: string
  /** The leva store of a panel of your own. @defaultValue leva's global panel */
  store?: LevaStore
}

/** Live sliders for the enclosing `<Terrain>`: a folder for each plant and one for the wind. */
export function TerrainControls({ folder, store }: TerrainControlsProps) {
  const registry = useRegistry('<TerrainControls>')
  const { layers, wind } = useStore(registry.engine.shown)
  const [changes] = useState(() => new Changes())
  useEffect(() => {
    registry.amend(changes.apply)
    return () => registry.amend(undefined)
  }, [registry, changes])

  const groups: { name: string; target: Target; knobs: Knob[] }[] = [
    { name: 'wind', target: { kind: 'wind' }, knobs: windKnobs(wind) },
    ...layers
      .flatMap((layer) => layer.plants)
      .map((plant) => ({
        name: plant.name,
        target: { kind: 'plant' as const, name: plant.name },
        knobs: plantKnobs(plant),
      })),
  ]
  const titles = folderTitles(groups.map(({ name }) => name))

  return groups.flatMap(({ target, knobs }, index) => {
    const path = folder ? `${folder}.${titles[index]}` : titles[index]
    const change = (props: object) => {
      changes.set(target, props)
      registry.amend(changes.apply)
    }
    return knobs.map((knob) => (
      <Slider key={`${path}.${knob.key}`} folder={path} knob={knob} store={store} onChange={change} />
    ))
  })
}
