import { assertFinite, fullValue, isFileSource, type LoadedFiles } from '../description/files'
import type { Mask, MaskOptions } from '../description/types'
import type { Surface } from '../ground/SurfaceData'
import { channelIndex } from '../layers/masks'
import { areaOf, type Region } from '../region'
import { addAsset } from './assetIds'
import type { Assets, GroundPlan, MaskPlan } from './Plan'

export interface PlanContext {
  ground: GroundPlan
  files: LoadedFiles
  assets: Assets
  surface?: Surface
}

function toRegion(bounds: NonNullable<MaskOptions['bounds']>): Region {
  return 'minX' in bounds ? bounds : { minX: bounds[0], minZ: bounds[1], maxX: bounds[2], maxZ: bounds[3] }
}

export function planMask(
  mask: Mask | undefined,
  owner: string,
  { ground, files, assets, surface }: PlanContext,
): MaskPlan | undefined {
  if (mask === undefined) return undefined
  const options: MaskOptions = typeof mask === 'string' ? { src: mask } : mask
  const { src, attribute, channel = 'r', flipY } = options
  const label = `the mask of "${owner}"`
  const problem = (text: string) => new Error(`Sward: ${label} ${text}.`)
  if (attribute && ground.kind !== 'surface')
    throw problem('names an attribute, which only a surface has. Use an image, as src')
  const read = (component: number) => addAsset(assets, surface!.attribute(attribute ?? 'uv', component))
  if (src === undefined) return { kind: 'attribute', values: read('rgba'.indexOf(channel)) }

  const raster = isFileSource(src) ? files.masks.get(src) : { ...src, channels: 1, full: fullValue(src.data) }
  if (!raster) throw problem('is a file, which createLandscape cannot read. Use await loadLandscape()')
  const { data, width, height, channels, full } = raster
  const offset = channelIndex(channels, channel)
  if (offset < 0) throw problem("reads channel 'a', but its image has no alpha. Choose 'r', 'g' or 'b'")
  const image = {
    asset: addAsset(assets, data, () => assertFinite(raster, label)),
    width,
    height,
    channels,
    offset,
    full,
  }

  if (surface && !options.bounds)
    return { kind: 'uv', image, u: read(0), v: read(1), flipY: flipY ?? addAsset(assets, surface.flippedParts()) }
  const bounds = options.bounds ? toRegion(options.bounds) : ground.kind === 'heightfield' && ground.bounds
  if (!bounds) throw problem('has nothing to span on endless ground. Give the mask bounds, or the terrain a size')
  if (areaOf(bounds) === 0) throw problem('has empty bounds. Put each minimum below its maximum')
  return { kind: 'map', image, bounds }
}
