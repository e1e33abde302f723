import { assertFinite, fullValue, isFileSource, type LoadedFiles } from '../description/files'
import type { GroundProps, Point } from '../description/types'
import type { SurfaceMesh } from '../ground/SurfaceMesh'
import { addAsset } from './assetIds'
import type { Assets, GroundPlan, HeightfieldPlan, HeightSource } from './Plan'

function finite([sizeX, sizeZ]: Point, cellsX: number, cellsZ: number, source: HeightSource): HeightfieldPlan {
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

function planHeightmap(props: GroundProps, size: Point | undefined, files: LoadedFiles, assets: Assets): GroundPlan {
  const samples = isFileSource(props.heightmap) ? files.heightmap : props.heightmap
  if (!samples)
    throw new Error('Sward: heightmap is a file, which createLandscape cannot read. Use await loadLandscape().')
  const { data, width, height, unit } = samples
  if (unit === 'metres' && props.heightRange) {
    throw new Error('Sward: heightRange is given, but this heightmap already holds metres. Remove heightRange.')
  }
  const extent = size ?? [width - 1, height - 1]
  const full = unit === 'metres' ? 1 : fullValue(data)
  const isFraction = unit === 'fraction' || full > 1
  const [low, high] = props.heightRange ?? [0, isFraction ? Math.max(...extent) / 10 : 1]
  const asset = addAsset(assets, data, () => assertFinite(samples, 'heightmap'))
  return finite(extent, width - 1, height - 1, { kind: 'samples', asset, full, offset: low, scale: high - low })
}

/** Refuses props that contradict each other, or that the chosen ground would ignore. */
export function checkGroundProps(props: GroundProps, hasSurface: boolean): void {
  const given = (names: (keyof GroundProps)[]) => names.filter((name) => props[name] !== undefined)
  const grounds = [...given(['hills', 'heightmap', 'height']), ...(hasSurface ? ['surface'] : [])]
  if (grounds.length > 1)
    throw new Error(`Sward: ${grounds.join(' and ')} each describe the ground. Give only one of them.`)
  const ground = grounds[0] ?? 'hills'
  const [unused] = [
    ...(ground === 'heightmap' ? given(['cellSize']) : given(['heightRange', 'encoding'])),
    ...(hasSurface ? given(['size', 'cellSize']) : []),
  ]
  if (unused)
    throw new Error(`Sward: ${unused} does not apply when the ground is given by ${ground}. Remove ${unused}.`)
  if (props.encoding && !isFileSource(props.heightmap)) {
    throw new Error('Sward: encoding applies to image files, and this heightmap is samples. Remove encoding.')
  }
}

export function planGround(props: GroundProps, files: LoadedFiles, assets: Assets, surface?: SurfaceMesh): GroundPlan {
  checkGroundProps(props, surface !== undefined)
  if (surface) return { kind: 'surface', asset: addAsset(assets, surface) }
  const size: Point | undefined = typeof props.size === 'number' ? [props.size, props.size] : props.size
  if (props.heightmap !== undefined) return planHeightmap(props, size, files, assets)

  const { height, hills, cellSize = 1 } = props
  let source: HeightSource = { kind: 'hills', height: hills?.height ?? 16, scale: hills?.scale ?? 140 }
  if (typeof height === 'number') source = { kind: 'flat', height }
  if (typeof height === 'function') source = { kind: 'function', asset: addAsset(assets, height) }
  if (size) return finite(size, Math.ceil(size[0] / cellSize), Math.ceil(size[1] / cellSize), source)
  const lattice = { originX: 0, originZ: 0, cellX: cellSize, cellZ: cellSize, cellsX: null, cellsZ: null }
  return { kind: 'heightfield', lattice, bounds: null, source }
}
