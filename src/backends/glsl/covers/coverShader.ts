import { Uniform, Vector4, type IUniform } from 'three'
import type { GroundPalette } from '../../../engine/environment/GroundPalette'
import type { CoverChannel } from '../../../streaming/jobs/coverSources'
import shadeGlsl from '../chunks/shade.glsl?raw'
import turfGlsl from '../chunks/turf.glsl?raw'
import type { Defines } from '../SharedDefines'
import { ENVIRONMENT_INCLUDE, FRAGMENT_INCLUDE } from '../SharedShaders'
import bareGlsl from './bareGround.glsl?raw'
import coversGlsl from './covers.glsl?raw'
import spotGlsl from './spot.glsl?raw'
import surfaceGlsl from './surface.glsl?raw'

const UNUSED = new Vector4()

/**
 * The fragment GLSL that blends layers and grasses on any mesh. The material needs `coverDefines`, `coverUniforms` and
 * the terrain's `groundDefines`. Its shader defines `coverAt`, and calls `findSpot` and then `blendCovers`.
 */
export const COVERS_GLSL = [
  surfaceGlsl,
  ENVIRONMENT_INCLUDE,
  turfGlsl,
  shadeGlsl,
  spotGlsl,
  bareGlsl,
  coversGlsl,
  FRAGMENT_INCLUDE,
].join('\n')

const tonesOf = (channels: readonly CoverChannel[]) => channels.filter(({ kind }) => kind === 'tone')

/** Slots come in fours, as the channels of a cover map do, so that few programs are needed. */
const slotCount = (channels: readonly CoverChannel[]) => 4 * Math.max(1, Math.ceil(channels.length / 4))

export function coverDefines(channels: readonly CoverChannel[]): Defines {
  return { COVER_SLOTS: slotCount(channels), TONES: tonesOf(channels).length }
}

export function coverUniforms(channels: readonly CoverChannel[], palette: GroundPalette): Record<string, IUniform> {
  const slots = Array.from({ length: slotCount(channels) }, (_, slot) => channels.at(slot))
  const styles = slots.map((channel) => channel && palette.styleOf(channel))
  const gradients = tonesOf(channels).flatMap(({ name }) => palette.styleOf({ kind: 'grass', name }).gradient)
  return {
    coverCount: new Uniform(channels.length),
    coverSharpness: new Uniform(slots.map((channel) => channel?.sharpness ?? 1)),
    coverColors: new Uniform(styles.map((style) => style?.color ?? UNUSED)),
    coverMaps: new Uniform(styles.map((style) => style?.map ?? UNUSED)),
    coverHooks: new Uniform(styles.map((style) => style?.hook ?? UNUSED)),
    coverSeasons: new Uniform(styles.map((style) => style?.season ?? UNUSED)),
    coverStripes: new Uniform(styles.map((style) => style?.stripes ?? UNUSED)),
    coverGradients: new Uniform(gradients),
    turfHiddenBelow: styles[0]?.hiddenBelow ?? new Uniform(0),
    coverStyles: new Uniform(styles.map((style) => style?.style ?? UNUSED)),
  }
}
