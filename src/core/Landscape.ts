import { findAbsentPlants } from './description/absentPlants'
import { checkGroundProps } from './description/checkGroundProps'
import { MAX_COORDINATE } from './description/fields'
import type { LoadedFiles } from './description/files'
import { findSmallBeds } from './description/smallBeds'
import { toJSON } from './description/toJSON'
import type { LandscapeDescription, Plant, WaterSample } from './description/types'
import { validateRegion } from './description/validateRegion'
import { withHexColor } from './edits/brushColor'
import { createEditing } from './edits/editing'
import { Edits } from './edits/Edits'
import { inlineBytes, toDataUrl } from './edits/editsFile'
import type { Editing } from './edits/editTypes'
import { namedColor } from './edits/namedColor'
import { heightfieldOf, trimeshOf, type Colliders } from './ground/colliders'
import type { Surface } from './ground/SurfaceData'
import { makePlan } from './plan/makePlan'
import type { Planned } from './plan/Plan'
import { countPlants, type CountOptions, type PlantCount } from './planting/countPlants'
import { plantsIn } from './planting/plantsIn'
import type { Region } from './region'
import { Site } from './Site'
import type { World } from './World'

export interface Landscape {
  /** Metres; undefined off the ground. On a surface, the topmost point. */
  heightAt(x: number, z: number): number | undefined
  /** The ground's smooth unit normal; undefined off the ground. */
  normalAt(x: number, z: number): [x: number, y: number, z: number] | undefined
  /** The water that covers the ground there; undefined on dry land. */
  waterAt(x: number, z: number): WaterSample | undefined
  /** Every plant of that name in the region, at full density. Throws above 5 million. */
  plantsIn(name: string, region: Region): Plant[]
  /** The number of each plant on the whole site, in a region or on a layer. */
  countPlants(options?: CountOptions): PlantCount[]
  /** The landscape as plain JSON. Throws, naming them, on props that JSON cannot hold. */
  toJSON(): LandscapeDescription
}

export interface EditableLandscape extends Landscape, Editing, Colliders {}

/** Creates the query methods. Each call reads the current world, so they stay valid after edits. */
function landscapeOf(world: () => World, description: () => LandscapeDescription, files: LoadedFiles): Landscape {
  const site = new Site()
  const locate = (x: number, z: number) => {
    site.x = x
    site.z = z
    return Math.abs(x) <= MAX_COORDINATE && Math.abs(z) <= MAX_COORDINATE && world().ground.locate(site)
  }
  return {
    heightAt: (x, z) => (locate(x, z) ? site.y + 0 : undefined),
    normalAt: (x, z) => (locate(x, z) ? [site.normalX + 0, site.normalY + 0, site.normalZ + 0] : undefined),
    waterAt: (x, z) => world().waters?.waterAt(x, z, locate(x, z) ? site.y : undefined),
    plantsIn(name, region) {
      validateRegion(region)
      return plantsIn(world().planting(name), region)
    },
    countPlants: (options = {}) => countPlants(world(), options),
    toJSON: () => toJSON({ ...description(), edits: undefined }, files),
  }
}

/** `base` gives the current plan, without edits. */
export function editableLandscapeOf(
  edits: Edits,
  base: () => Planned,
  description: () => LandscapeDescription,
  files: LoadedFiles,
): EditableLandscape {
  const world = () => edits.worldOf(base())
  const landscape = landscapeOf(world, description, files)
  return {
    ...landscape,
    ...createEditing(edits, base, landscape.heightAt),
    heightfield: (region) => heightfieldOf(world().ground, region),
    trimesh: (region) => trimeshOf(world().ground, region),
    toJSON: () => ({ ...landscape.toJSON(), ...(!edits.isEmpty && { edits: toDataUrl(edits.save(base())) }) }),
  }
}

/** Builds the landscape for a description that has been validated, and whose files have been decoded. */
export function buildLandscape(
  description: LandscapeDescription,
  files: LoadedFiles,
  surface?: Surface,
): EditableLandscape {
  if (surface !== undefined && !surface?.data?.corners)
    throw new Error("Sward: the option surface is not a surface. Pass readSurface(object), from 'sward'.")
  if (description.tiles) {
    checkGroundProps(description, surface !== undefined)
    throw new Error(
      'Sward: tiles stream around a camera, so only <Terrain> can load them. For createLandscape or loadLandscape, give the region as a heightmap.',
    )
  }
  // In React an avoided plant may mount later. Here it cannot, so an unknown name is a mistake.
  const [absent] = findAbsentPlants(description)
  if (absent) throw new Error(`Sward: ${absent.problem}`)
  const base = makePlan(description, files, surface)
  for (const warning of findSmallBeds(description)) console.warn(warning)
  const edits = new Edits()
  if (description.edits !== undefined) {
    const bytes = inlineBytes(description.edits)
    if (!bytes) throw new Error('Sward: edits is a file, which createLandscape cannot read. Use await loadLandscape().')
    edits.load(bytes)
  }
  // Build the world now, so that a bad description throws here and not at the first query.
  edits.worldOf(base)
  for (const { target, count, reason } of edits.unapplied(base)) {
    // A server may leave plants out on purpose, but its ground must not differ from its clients' unnoticed.
    if (target === 'ground')
      console.warn(
        `Sward: ${count} of the sculpting strokes are kept but do nothing, because ${reason}. unappliedEdits() lists them.`,
      )
  }
  const landscape = editableLandscapeOf(
    edits,
    () => base,
    () => description,
    files,
  )
  return {
    ...landscape,
    paint: (options) => landscape.paint(withHexColor(options, namedColor)),
    beginStroke: (brush) => landscape.beginStroke(withHexColor(brush, namedColor)),
  }
}
