import type { PlantPart, PlantVariant } from '../../../species/PlantModel'
import { runInSlices, type Steps } from '../../../species/runInSlices'
import { skipFinestMipmap } from '../../../species/skipFinestMipmap'
import type { FoliageModel } from '../FoliageMaterials'
import { trianglesOf } from '../ShapeTable'
import { FRAMES, measureOutline } from './frames'
import { ImpostorAtlas, type BakedStrip } from './ImpostorAtlas'
import type { BakeOptions, ImpostorBackend } from './ImpostorBackend'

/** A level with more triangles than this looks no better at the size of a frame. */
const MAX_BAKED_TRIANGLES = 6000

function partsToBake({ levels }: PlantVariant, { hasOwnLevels }: BakeOptions): PlantPart[] {
  return levels.find((parts) => !hasOwnLevels && trianglesOf(parts) <= MAX_BAKED_TRIANGLES) ?? levels.at(-1)!
}

function* addFrames(atlas: ImpostorAtlas, variant: number, strip: BakedStrip): Steps {
  for (let frame = 0; frame < FRAMES.length; frame++) yield atlas.setFrame(variant, frame, strip)
}

/** Bakes a model's impostors, in slices that are short enough to leave the frame rate alone. */
export async function bakeAtlas(
  backend: ImpostorBackend,
  model: FoliageModel,
  options: BakeOptions,
  signal: AbortSignal,
): Promise<ImpostorAtlas> {
  const variants = model.variants.map((variant) => partsToBake(variant, options))
  // Built-in dead wood has no leaves, and so few fine details.
  const isPlain = !model.userMaterials && model.translucency === 0
  const share = (isPlain ? 1 / 2 : 1) * (options.savesMemory ? 1 / 2 : 1)
  const atlas = new ImpostorAtlas(variants.map(measureOutline), options.isBare ? share / 4 : share)
  const baker = backend.createBaker(model, atlas.frameWidth, atlas.frameHeight, options)
  try {
    for (const [variant, parts] of variants.entries()) {
      const strip = await baker.bake(parts, atlas.outlines[variant], signal)
      await runInSlices(addFrames(atlas, variant, strip))
    }
  } finally {
    baker.dispose()
  }
  skipFinestMipmap(atlas.surface, options.savesMemory === true)
  return atlas
}
