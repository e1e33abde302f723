import type { Range } from '../../core/description/types'
import { hash1, toUnit } from '../../core/hash'
import { EDGE_REACH } from '../../core/layers/Coverage'
import type { Region } from '../../core/region'
import { ease, mix, saturate } from '../../core/scalar'
import type { Site } from '../../core/Site'
import type { World } from '../../core/World'
import {
  BLADE_WORDS,
  bladeRanges,
  heightCode,
  ORDER_SHIFT,
  ORDER_STEPS,
  PAINT_SHIFT,
  PLACE_STEPS,
  SPARSE_MARK,
  TALLEST_IN_CLUMP,
} from './bladeRecord'
import { blockRegion, BLOCKS, placeBlocks, type BlockTile, type RowWriter } from './blocks'
import { sunlightOver } from '../sun/bakedSun'
import { Clumps } from './Clumps'
import { fitPlanes } from './fitPlanes'
import type { PlantJob, Steps } from './Job'

export interface BladeTile extends BlockTile {
  records: Uint32Array
  /** The height of its tallest blade, as a share of the greatest height that a record can hold. */
  tallest: number
  /** A plane under the roots of each block, as `fitPlanes` describes. */
  planes: Float32Array
  /** The fourth word of each blade; undefined if it would be 0 for all of them. */
  extras: Uint32Array | undefined
}

/** The share of its height that a blade keeps right at the edge of a clearing or a layer above, such as a road. */
const HEIGHT_AT_EDGE = 0.3
const STRIDE = 7
const UNIT: Range = [0, 1]

function quantize(value: number, range: Range, steps: number): number {
  return range[1] > range[0] ? (saturate((value - range[0]) / (range[1] - range[0])) * steps + 0.5) | 0 : 0
}

function quantizeTurns(value: number, steps: number): number {
  return Math.round(value * steps) & (steps - 1)
}

function normalCode(site: Site): number {
  const sum = Math.abs(site.normalX) + Math.abs(site.normalY) + Math.abs(site.normalZ)
  let x = site.normalX / sum
  let z = site.normalZ / sum
  if (site.normalY < 0) [x, z] = [(1 - Math.abs(z)) * (x < 0 ? -1 : 1), (1 - Math.abs(x)) * (z < 0 ? -1 : 1)]
  return Math.round(x * 63 + 63) | (Math.round(z * 63 + 63) << 7)
}

/** Encodes the metres to the nearest edge in three bits. Each step doubles them, and 7 means `EDGE_REACH` or more. */
function roomCode(metres: number): number {
  return Math.max(0, 31 - Math.clz32(Math.min(metres / EDGE_REACH, 1) * 128))
}

/** Packs a painted colour. The shader only squares it, so a power of 1.1 here completes sRGB's gamma of 2.2. */
function paintCode(amount: number, rgb: number[]): number {
  if (amount === 0) return 0
  const [red, green, blue] = rgb
  return (
    (Math.round(red ** 1.1 * 15) << PAINT_SHIFT) |
    (Math.round(green ** 1.1 * 31) << 19) |
    (Math.round(blue ** 1.1 * 15) << 24) |
    (Math.round(amount * 15) << 28)
  )
}

function depthInside(bounds: Region | null, { x, z }: Site): number {
  return bounds ? Math.min(x - bounds.minX, bounds.maxX - x, z - bounds.minZ, bounds.maxZ - z) : Infinity
}

function bladeWriter(world: World, { name, region }: PlantJob): RowWriter {
  const sunlight = sunlightOver(world, region, name)
  const { traits, salt, look, isEven, ground } = world.planting(name)
  const { clumping, yaw: chosenYaw, tone: chosenTone } = traits.plan
  const ranges = bladeRanges(traits.plan)
  const paint = [0, 0, 0]
  const clumps = new Clumps(salt)
  const sharesTone = String(chosenTone) === '0,1'

  return (values, site, field) => {
    // On a wall, x and z alone would make every clump a vertical stripe.
    clumps.find(site.x + 0.61 * site.noiseY, site.z + 0.79 * site.noiseY)
    const { offsetX, offsetZ } = clumps
    const dome = 1.08 - 0.5 * (offsetX * offsetX + offsetZ * offsetZ)
    const straggler = toUnit(hash1(site.key, 20)) > 0.96 ? 1.25 : 1
    const vigour = clumps.random(0)
    const inClump = Math.min(mix(0.68, 1.4, vigour * (0.5 + 0.5 * vigour)) * dome * straggler, TALLEST_IN_CLUMP)
    const clearance = field.clearance(site)
    const height =
      traits.verticalScale(site) *
      look.heightAt(site) *
      mix(1, inClump, clumping) *
      mix(HEIGHT_AT_EDGE, 1, ease(clearance / EDGE_REACH))

    let yaw = traits.yaw(site)
    if (chosenYaw === null && site.fixed?.yaw === undefined) {
      const pullX = 2.2 * offsetX + 1.3 * (clumps.random(1) - 0.5)
      const pullZ = 2.2 * offsetZ + 1.3 * (clumps.random(2) - 0.5)
      yaw = Math.atan2(Math.sin(yaw) + pullX * clumping, Math.cos(yaw) + pullZ * clumping)
    }
    const tone = sharesTone ? mix(traits.tone(site), clumps.random(3), 0.6 * clumping) : traits.tone(site)
    const room = Math.min(
      clearance,
      field.distanceToOwnEdge(site),
      depthInside(ground.bounds, site),
      ground.paving?.roomAt(site) ?? Infinity,
    )

    const stance =
      (normalCode(site) << 12) | (roomCode(room) << 26) | (quantize(traits.tilt(site), ranges.tilt, 7) << 29)
    const traitBits =
      quantizeTurns(yaw / (2 * Math.PI), 64) |
      (Math.round(Math.sqrt(saturate(height / (ranges.height[1] + 1e-9))) * 63) << 6) |
      (quantize(traits.horizontalScale(site), ranges.width, 15) << 12) |
      (quantize(tone, UNIT, 63) << 16) |
      (quantize(traits.bend(site), ranges.bend, 15) << 22) |
      (quantizeTurns(traits.phase(site), 8) << 26) |
      (quantize(traits.frequency(site), ranges.frequency, 7) << 29)
    const light = sunlight
      ? quantize(sunlight.shadeAt(site), UNIT, 15) | (quantize(sunlight.facingAt(site, yaw), UNIT, 31) << 4)
      : 0
    const painted = paintCode(look.tintAt(site, paint), paint) || (isEven && field.isSparseAt(site) ? SPARSE_MARK : 0)
    values.push(site.order, site.x, site.y, site.z, stance, traitBits, light | (traits.variant(site) << 9) | painted)
  }
}

export function* buildBlades(world: World, job: PlantJob): Steps<BladeTile> {
  const [tile, rows] = yield* placeBlocks(world, job, STRIDE, bladeWriter(world, job))
  const records = new Uint32Array(tile.count * BLADE_WORDS)
  const extras = new Uint32Array(tile.count)
  let tallest = 0
  for (let block = 0; block < BLOCKS; block++) {
    const { minX, minZ, maxX } = blockRegion(job.region, block)
    const perMetre = PLACE_STEPS / (maxX - minX)
    for (let blade = tile.starts[block]; blade < tile.starts[block + 1]; blade++) {
      const row = blade * STRIDE
      const order = Math.min(Math.sqrt(rows[row] / job.limit) * ORDER_STEPS, ORDER_STEPS - 1)
      const at = blade * BLADE_WORDS
      records[at] =
        ((rows[row + 1] - minX) * perMetre) | (((rows[row + 3] - minZ) * perMetre) << 11) | (order << ORDER_SHIFT)
      records[at + 1] = heightCode(rows[row + 2], tile.spans[block * 2], tile.spans[block * 2 + 1]) | rows[row + 4]
      records[at + 2] = rows[row + 5]
      extras[blade] = rows[row + 6]
      tallest = Math.max(tallest, (records[at + 2] >>> 6) & 63)
    }
  }
  const planes = fitPlanes({ ...tile, records }, extras, job.region)
  return { ...tile, records, planes, tallest: (tallest / 63) ** 2, extras: extras.some(Boolean) ? extras : undefined }
}
