import { optionalCode } from '../../core/optionalCode'
import { grow, type Region } from '../../core/region'
import type { World } from '../../core/World'
import { viewOf } from '../ViewPlan'
import type { Sunlight } from './Sunlight'

declare module '../../core/optionalCode' {
  interface OptionalCode {
    Sunlight: typeof Sunlight
  }
}

/** Metres over which the ground is searched for a hill in front of the sun. */
export const RAY_LENGTH = 600

/** Returns the sun that is baked into a plant's tiles, if any. Without a name, it is the sun for the ground's tiles. */
function bakeSettingsOf(world: World, name: string | undefined) {
  const { sun, baked } = viewOf(world)
  const own = baked.find((plant) => plant.name === name)
  return sun && (sun.shadows || own) ? { sun, own } : undefined
}

/** Changes whenever the sunlight that is baked into the region's tiles does. */
export function sunSignature(world: World, region: Region, name?: string): string {
  const baking = bakeSettingsOf(world, name)
  if (!baking) return ''
  return JSON.stringify(baking) + (baking.sun.shadows ? world.ground.signature(grow(region, RAY_LENGTH)) : '')
}

/** Returns undefined where no sunlight is baked. Without a name, it is for the ground. */
export function sunlightOver(world: World, region: Region, name?: string): Sunlight | undefined {
  const baking = bakeSettingsOf(world, name)
  if (!baking) return undefined
  const isSparse = name !== undefined && world.planting(name).plan.kind !== 'grass'
  return new optionalCode.Sunlight!(world, baking.sun, region, baking.own?.bestSided ?? false, isSparse)
}
