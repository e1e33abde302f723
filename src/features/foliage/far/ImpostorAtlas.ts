import { DataTexture, FloatType, LinearFilter, LinearMipmapLinearFilter, RGBAFormat } from 'three'
import { clamp } from '../../../core/scalar'
import { fitQuad } from './fitQuad'
import {
  Channel,
  CHANNELS,
  cutoffFor,
  fillClearTexels,
  halve,
  IMPOSTOR_CUTOFF,
  sumOf,
  type FrameImage,
} from './frameMipmaps'
import { FRAMES, SIDE_FRAMES, type Outline } from './frames'
import { addToProfile, SLICES, type CrownProfile } from './occlusion/crownProfile'

/** The texels of one frame of every variant together, which come to about 7 MiB, and of one frame at most. */
const TEXELS_PER_MODEL = 36_000
const MAX_FRAME_TEXELS = 160 * 160
/** A row of the table has two texels for each corner of each frame, and then the variant's outline. */
const TABLE_WIDTH = 8 * FRAMES.length + 1

/** All the frames of one variant side by side, as RGBA bytes that are multiplied by their coverage. */
export interface BakedStrip {
  /** The square root of the unlit colour, and the coverage. */
  albedo: Uint8Array
  /** The normal in the model's space, and whether the texel shows leaves. */
  surface: Uint8Array
}

function createTexture(width: number, height: number, levels: number): DataTexture {
  const mipmaps = Array.from({ length: levels }, (_, level) => ({
    width: width >> level,
    height: height >> level,
    data: new Uint8Array((4 * width * height) >> (2 * level)),
  }))
  const texture = new DataTexture(mipmaps[0].data, width, height)
  return Object.assign(texture, { mipmaps, minFilter: LinearMipmapLinearFilter, magFilter: LinearFilter })
}

/**
 * The pictures of a model's impostors: a row for each variant, and a column for each frame. Its mip levels are made
 * here, so that each keeps the tree's cover, and three can upload them again after a lost context.
 */
export class ImpostorAtlas {
  readonly frameWidth: number
  readonly frameHeight: number
  readonly albedo: DataTexture
  readonly surface: DataTexture
  /** For each corner of each frame: its place and its share of leaves, and then the mean normal near it. */
  readonly table: DataTexture
  readonly profiles: CrownProfile[]
  private readonly levels: number

  /** `share` multiplies the number of texels. */
  constructor(
    readonly outlines: Outline[],
    share = 1,
  ) {
    const texels = share * Math.min(TEXELS_PER_MODEL / outlines.length, MAX_FRAME_TEXELS)
    const slimness = outlines.reduce((sum, { halfHeight, radius }) => sum + halfHeight / radius, 0) / outlines.length
    this.levels = texels > 128 * 128 ? 6 : 5
    const step = 2 ** (this.levels - 1)
    const inSteps = (size: number) => step * Math.max(Math.round(size / step), 1)
    this.frameHeight = inSteps(Math.sqrt(texels * clamp(slimness, 0.8, 3) ** 0.7))
    this.frameWidth = inSteps(texels / this.frameHeight)
    const [width, height] = [this.frameWidth * FRAMES.length, this.frameHeight * outlines.length]
    this.albedo = createTexture(width, height, this.levels)
    this.surface = createTexture(width, height, this.levels)
    const table = new Float32Array(4 * TABLE_WIDTH * outlines.length)
    outlines.forEach(({ radius, halfHeight, middle, frameHeight }, variant) =>
      table.set([radius, halfHeight, middle, frameHeight], 4 * (TABLE_WIDTH * (variant + 1) - 1)),
    )
    this.table = new DataTexture(table, TABLE_WIDTH, outlines.length, RGBAFormat, FloatType)
    this.profiles = outlines.map((outline) => ({ outline, slices: new Float32Array(2 * SLICES) }))
    this.albedo.needsUpdate = this.surface.needsUpdate = this.table.needsUpdate = true
  }

  get bytes(): number {
    const images = [...this.albedo.mipmaps, ...this.surface.mipmaps, this.table.image] as { data: ArrayBufferView }[]
    return images.reduce((sum, { data }) => sum + data.byteLength, 0)
  }

  /** Adds one frame of a strip, with its mip levels and its quad. */
  setFrame(variant: number, frame: number, strip: BakedStrip): void {
    const images = [this.readFrame(strip, frame)]
    if (frame < SIDE_FRAMES) addToProfile(this.profiles[variant], images[0], SIDE_FRAMES)
    while (images.length < this.levels) images.push(halve(images.at(-1)!))
    const coarsest = images.at(-1)!
    const total = sumOf(coarsest)
    const mean = total.map((sum) => sum / (total[Channel.coverage] || 1))
    fitQuad(images[0]).forEach(([x, y], corner) => {
      const near = sumOf(coarsest, (u, v) => (corner & 1 ? u : 1 - u) * (corner & 2 ? v : 1 - v))
      // A weighted mean lies well inside the quad, so its difference from the whole tree's is carried on to the corner.
      const at = (channel: number) => 3 * (near[channel] / (near[Channel.coverage] || 1)) - 2 * mean[channel]
      const values = [x, y, mean[Channel.leaves], 0, ...[0, 1, 2].map((axis) => at(Channel.normal + axis))]
      ;(this.table.image.data as Float32Array).set(values, 4 * (variant * TABLE_WIDTH + 8 * frame + 2 * corner))
    })
    const share = total[Channel.coverage] / (coarsest.width * coarsest.height)
    for (let level = this.levels - 1; level >= 0; level--) {
      fillClearTexels(images[level], images[level + 1], mean)
      this.writeLevel(images[level], level, variant, frame, IMPOSTOR_CUTOFF / cutoffFor(images[level], share))
    }
  }

  dispose(): void {
    for (const texture of [this.albedo, this.surface, this.table]) texture.dispose()
  }

  private readFrame({ albedo, surface }: BakedStrip, frame: number): FrameImage {
    const { frameWidth: width, frameHeight: height } = this
    const texels = new Float32Array(width * height * CHANNELS)
    for (let y = 0, to = 0; y < height; y++) {
      for (let x = 0, from = 4 * width * (y * FRAMES.length + frame); x < width; x++, from += 4, to += CHANNELS) {
        const alpha = albedo[from + 3]
        if (alpha === 0) continue
        for (let part = 0; part < 3; part++) {
          texels[to + Channel.color + part] = albedo[from + part] ** 2 / (255 * alpha)
          texels[to + Channel.normal + part] = (2 * surface[from + part] - alpha) / 255
        }
        texels[to + Channel.leaves] = surface[from + 3] / 255
        texels[to + Channel.coverage] = alpha / 255
      }
    }
    return { width, height, texels }
  }

  private writeLevel(image: FrameImage, level: number, variant: number, frame: number, gain: number): void {
    const { width, height, texels } = image
    const [albedo, surface] = [this.albedo, this.surface].map(
      ({ mipmaps }) => new Uint8ClampedArray((mipmaps[level] as { data: Uint8Array }).data.buffer),
    )
    for (let y = 0, from = 0; y < height; y++) {
      let to = 4 * width * ((variant * height + y) * FRAMES.length + frame)
      for (let x = 0; x < width; x++, from += CHANNELS, to += 4) {
        for (let part = 0; part < 3; part++) {
          albedo[to + part] = 255 * Math.sqrt(texels[from + Channel.color + part])
          surface[to + part] = 127.5 * (texels[from + Channel.normal + part] + 1)
        }
        albedo[to + 3] = 255 * gain * texels[from + Channel.coverage]
        surface[to + 3] = 255 * texels[from + Channel.leaves]
      }
    }
  }
}
