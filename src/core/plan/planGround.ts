import { checkGroundProps } from '../description/checkGroundProps'
import { assertFinite, fullValue, isFileSource, type LoadedFiles } from '../description/files'
import type { GroundProps, Point, Samples, TileOptions } from '../description/types'
import { deterrace } from '../ground/deterrace'
import { Heightfield } from '../ground/Heightfield'
import { DEFAULT_MAX_ZOOM, pixelLattice } from '../ground/mercator'
import type { Surface } from '../ground/SurfaceData'
import { valueRange } from '../ground/valueRange'
import type { Elevation } from '../raster'
import { Site } from '../Site'
import { addAsset } from './assetIds'
import type { Assets, GroundPlan, HeightfieldPlan, HeightSource } from './Plan'

function boundedHeightfield(
  [sizeX, sizeZ]: Point,
  cellsX: number,
  cellsZ: number,
  source: HeightSource,
): HeightfieldPlan {
  const bounds = { minX: -sizeX / 2, minZ: -sizeZ / 2, maxX: sizeX / 2, maxZ: sizeZ / 2 }
  const lattice = {
    originX: bounds.minX,
    originZ: bounds.minZ,
    cellX: sizeX / cellsX,
    cellZ: sizeZ / cellsZ,
    cellsX,
    cellsZ,
  }
  return { kind: 'heightfield', lattice, bounds, source }
}

const smoothed = new WeakMap<object, { width: number; data: ArrayLike<number> }>()

/** The result is cached, since every change of a prop makes a new plan. */
function withoutTerraces(samples: Samples): ArrayLike<number> {
  const { data, width } = samples
  if (smoothed.get(data)?.width !== width)
    smoothed.set(data, { width, data: deterrace(samples, fullValue(data)) ?? data })
  return smoothed.get(data)!.data
}

function heightAtOrigin(plan: HeightfieldPlan, assets: Assets): number {
  const site = new Site()
  site.x = site.z = 0
  new Heightfield(plan, 0, assets, []).fillSite(site)
  return site.y
}

function planHeightmap(props: GroundProps, size: Point | undefined, files: LoadedFiles, assets: Assets): GroundPlan {
  const samples = isFileSource(props.heightmap) ? files.heightmap : props.heightmap
  if (!samples)
    throw new Error('Sward: heightmap is a file, which createLandscape cannot read. Use await loadLandscape().')
  const { width, height, unit } = samples
  if (width < 2 || height < 2)
    throw new Error(`Sward: heightmap has ${width} × ${height} samples. Give it at least 2 along each side.`)
  if ('rangeError' in samples && !props.heightRange) throw new Error(`Sward: heightmap: ${samples.rangeError}`)
  const extent = size ?? samples.size ?? [width - 1, height - 1]
  const isFraction = unit === 'fraction' || (unit === undefined && fullValue(samples.data) > 1)
  const data = isFraction ? withoutTerraces(samples) : samples.data
  const [low, high] = props.heightRange ?? [0, isFraction ? Math.max(...extent) / 10 : 1]
  const asset = addAsset(assets, data, () => assertFinite({ data, width, height }, 'heightmap'))
  const full = isFraction ? fullValue(data) : 1
  const [from, to] = unit === 'metres' && props.heightRange ? valueRange(data) : [0, 1]
  const scale = (high - low) / (to - from)
  const lowered = (datum: number) =>
    boundedHeightfield(extent, width - 1, height - 1, {
      kind: 'samples',
      asset,
      full,
      offset: low - from * scale - datum,
      scale,
    })
  return lowered(props.datum === 'center' ? heightAtOrigin(lowered(0), assets) : (props.datum ?? 0))
}

function planTiles(options: TileOptions, datum: GroundProps['datum'], elevation: Elevation, assets: Assets) {
  const { tileSize } = elevation
  const { maxZoom = DEFAULT_MAX_ZOOM } = options
  const { lattice, pixelX, pixelY } = pixelLattice(options, tileSize)
  const planOf = (loaded: Elevation['tiles'], datum: number, assets: Assets): HeightfieldPlan => {
    const tiles = loaded.map(({ zoom, x, y, data }) => ({ zoom, x, y, asset: addAsset(assets, data) }))
    const source = { kind: 'tiles' as const, tiles, tileSize, maxZoom, pixelX, pixelY, datum }
    return { kind: 'heightfield', lattice, bounds: null, source }
  }
  if (datum !== 'center') return planOf(elevation.tiles, datum ?? 0, assets)
  const originAssets: Assets = new Map()
  return planOf(elevation.tiles, heightAtOrigin(planOf(elevation.originTiles, 0, originAssets), originAssets), assets)
}

export function planGround(props: GroundProps, files: LoadedFiles, assets: Assets, surface?: Surface): GroundPlan {
  checkGroundProps(props, surface !== undefined)
  if (surface) return { kind: 'surface', asset: addAsset(assets, surface.data) }
  if (props.tiles) return planTiles(props.tiles, props.datum, files.elevation!, assets)
  const size: Point | undefined = typeof props.size === 'number' ? [props.size, props.size] : props.size
  if (props.heightmap !== undefined) return planHeightmap(props, size, files, assets)

  const { height, hills, mountains, cellSize = 1 } = props
  let source: HeightSource = { kind: 'hills', height: hills?.height ?? 16, scale: hills?.scale ?? 140 }
  if (mountains) {
    const given = mountains === true ? {} : mountains
    source = { kind: 'mountains', height: given.height ?? 1200, scale: given.scale ?? 3000 }
  }
  if (typeof height === 'number') source = { kind: 'flat', height }
  if (typeof height === 'function') source = { kind: 'function', asset: addAsset(assets, height) }
  if (size) return boundedHeightfield(size, Math.ceil(size[0] / cellSize), Math.ceil(size[1] / cellSize), source)
  const lattice = { originX: 0, originZ: 0, cellX: cellSize, cellZ: cellSize, cellsX: null, cellsZ: null }
  return { kind: 'heightfield', lattice, bounds: null, source }
}
