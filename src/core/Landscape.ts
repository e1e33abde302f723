import { MAX_COORDINATE } from './description/fields'
import { NO_FILES, type LoadedFiles } from './description/files'
import { validateLandscape } from './description/landscapeSchema'
import { snapshot } from './description/snapshot'
import { toJSON } from './description/toJSON'
import type { LandscapeDescription, Plant } from './description/types'
import { makePlan } from './plan/makePlan'
import { plantsIn, validateRegion } from './planting/plantsIn'
import type { Region } from './region'
import { Site } from './Site'
import { World } from './World'

export interface Landscape {
  /** Metres; undefined off the ground. On a surface, the topmost point. */
  heightAt(x: number, z: number): number | undefined
  /** The ground's smooth unit normal; undefined off the ground. */
  normalAt(x: number, z: number): [x: number, y: number, z: number] | undefined
  /** Every plant of that name in the region, at full density. Throws above 5 million. */
  plantsIn(name: string, region: Region): Plant[]
  /** The landscape as plain JSON. Throws, naming them, on props that JSON cannot hold. */
  toJSON(): LandscapeDescription
}

export function landscapeOf(world: World, description: LandscapeDescription, files: LoadedFiles): Landscape {
  const site = new Site()
  const locate = (x: number, z: number) => {
    site.x = x
    site.z = z
    return Math.abs(x) <= MAX_COORDINATE && Math.abs(z) <= MAX_COORDINATE && world.ground.locate(site)
  }
  return {
    heightAt: (x, z) => (locate(x, z) ? site.y + 0 : undefined),
    normalAt: (x, z) => (locate(x, z) ? [site.normalX + 0, site.normalY + 0, site.normalZ + 0] : undefined),
    plantsIn(name, region) {
      validateRegion(region)
      return plantsIn(world.planting(name), region)
    },
    toJSON: () => toJSON(description, files),
  }
}

/** Builds a valid description whose files are already decoded. */
export function buildLandscape(description: LandscapeDescription, files: LoadedFiles): Landscape {
  const { plan, assets } = makePlan(description, files)
  return landscapeOf(new World(plan, assets), description, files)
}

/** The same ground and plants as `<Terrain>` shows, in terrain space, with no renderer. */
export function createLandscape(description: LandscapeDescription = {}): Landscape {
  validateLandscape(description)
  return buildLandscape(snapshot(description), NO_FILES)
}
