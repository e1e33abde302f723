import type { BufferGeometry } from 'three'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'
import { cutoffOf } from '../cutoff'
import type { PlantModel, PlantPart, PlantVariant } from '../PlantModel'
import { findLeaves, type Section } from './findLeaves'
import { copyTriangles, sumOf, triangleCount } from './pieces'
import { runInSlices, type Steps } from '../runInSlices'
import { readTexelsOf, type ReadTexels } from './Texels'
import { addTreeWind, findCrown } from './treeWind'
import { trimCards } from './trimCards'
import { hasImages, isChanging, watchCutout } from './watchTextures'

/** A model with no more triangles than this gains nothing from further levels. */
const SMALL_MODEL = 600

export interface LevelOptions {
  readTexels: ReadTexels
  /** Whether a variant that has one level is given more. */
  addsLevels: boolean
  /** Whether a tree's branches and leaves are given wind weights of their own. */
  addsWind: boolean
}

const partsOf = (variants: PlantVariant[]) => variants.flatMap(({ levels }) => levels.flat())
const isLarge = ({ levels }: PlantVariant) =>
  levels.length === 1 && sumOf(levels[0], ({ geometry }) => triangleCount(geometry)) > SMALL_MODEL

function geometryOf({ part, pieces }: Section): BufferGeometry {
  if (sumOf(pieces, ({ indices }) => indices.length) === part.geometry.index!.count) return part.geometry
  return copyTriangles(
    part.geometry,
    pieces.flatMap(({ indices }) => indices),
  )
}

/** Joins sections into parts, so that each material takes one draw for its leaves and one for its wood. */
function joinSections(sections: Section[], geometries: BufferGeometry[]): PlantPart[] {
  return sections.flatMap(({ part, isLeaves }, index) => {
    const isAlike = (other: Section) => other.part === part && other.isLeaves === isLeaves
    const own = geometries.filter((geometry, at) => isAlike(sections[at]) && triangleCount(geometry) > 0)
    if (sections.findIndex(isAlike) < index || own.length === 0) return []
    return { ...part, isLeaves, geometry: own.length > 1 ? mergeGeometries(own) : own[0] }
  })
}

/** Loads the code that makes levels. Its simplifier is WebAssembly, which a page's security policy may forbid. */
async function loadCoarserLevels() {
  const { coarserLevels, simplifierReady } = await import('./coarserLevels')
  return simplifierReady.then(
    () => coarserLevels,
    (error) => {
      console.warn(
        `Sward: plants are drawn without coarser meshes, because WebAssembly cannot run (${error}). Allow 'wasm-unsafe-eval' in the page's Content-Security-Policy, or give lods.`,
      )
    },
  )
}

/**
 * Finishes a user's model: splits it into leaves and wood, weights a tree for the wind, and adds coarser levels where
 * the user gave none. The result takes over the model's geometries.
 */
export async function withLevels(model: PlantModel, options: LevelOptions): Promise<PlantModel> {
  const coarserLevels = options.addsLevels && model.variants.some(isLarge) && (await loadCoarserLevels())
  const watches = model.isOutdated ? [model.isOutdated] : []
  const givenParts = partsOf(model.variants)
  const texels = await readTexelsOf(givenParts, options.readTexels)
  for (const { material } of givenParts) if (!texels.has(material)) watches.push(() => hasImages(material))

  function* finishVariant(variant: PlantVariant): Steps<PlantVariant> {
    const given: Section[][] = []
    for (const parts of variant.levels) given.push(yield* findLeaves(parts, ({ material }) => texels.get(material)))
    const crown = options.addsWind && findCrown(given[0])
    if (crown) for (const sections of given) yield* addTreeWind(sections, crown)
    if (!coarserLevels || !isLarge(variant))
      return { levels: given.map((sections) => joinSections(sections, sections.map(geometryOf))) }

    const [sections] = given
    for (const section of sections) {
      const { material } = section.part
      if (!section.isThinned || !section.texels || cutoffOf(material) === 0 || isChanging(material)) continue
      watches.push(watchCutout(material))
      yield* trimCards(section)
    }
    const finest = sections.map(geometryOf)
    const levels = [finest, ...(yield* coarserLevels(sections, finest))]
    return { levels: levels.map((geometries) => joinSections(sections, geometries)) }
  }

  function* finishModel(): Steps<PlantVariant[]> {
    const variants: PlantVariant[] = []
    for (const variant of model.variants) variants.push(yield* finishVariant(variant))
    return variants
  }

  const variants = await runInSlices(finishModel())
  return {
    ...model,
    variants,
    isOutdated() {
      for (const hasChanged of watches) if (hasChanged()) return true
      return false
    },
    dispose() {
      for (const { geometry } of partsOf(variants)) geometry.dispose()
    },
  }
}
