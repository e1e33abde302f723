/** A rectangle on the map, in metres. The minimum edges belong to it and the maximum edges do not. */
export interface Region {
  minX: number
  minZ: number
  maxX: number
  maxZ: number
}

export const EVERYWHERE: Region = { minX: -Infinity, minZ: -Infinity, maxX: Infinity, maxZ: Infinity }
export const NOWHERE: Region = { minX: Infinity, minZ: Infinity, maxX: -Infinity, maxZ: -Infinity }

export function union(a: Region, b: Region): Region {
  return {
    minX: Math.min(a.minX, b.minX),
    minZ: Math.min(a.minZ, b.minZ),
    maxX: Math.max(a.maxX, b.maxX),
    maxZ: Math.max(a.maxZ, b.maxZ),
  }
}

export function squareAround(x: number, z: number, reach: number): Region {
  return { minX: x - reach, minZ: z - reach, maxX: x + reach, maxZ: z + reach }
}

export function grow(region: Region, margin: number): Region {
  const { minX, minZ, maxX, maxZ } = region
  return { minX: minX - margin, minZ: minZ - margin, maxX: maxX + margin, maxZ: maxZ + margin }
}

export function intersect(a: Region, b: Region): Region {
  return {
    minX: Math.max(a.minX, b.minX),
    minZ: Math.max(a.minZ, b.minZ),
    maxX: Math.min(a.maxX, b.maxX),
    maxZ: Math.min(a.maxZ, b.maxZ),
  }
}

export function overlaps(a: Region, b: Region): boolean {
  return a.minX <= b.maxX && a.maxX >= b.minX && a.minZ <= b.maxZ && a.maxZ >= b.minZ
}

export function contains(region: Region, x: number, z: number): boolean {
  return x >= region.minX && x < region.maxX && z >= region.minZ && z < region.maxZ
}

export function areaOf(region: Region): number {
  return Math.max(0, region.maxX - region.minX) * Math.max(0, region.maxZ - region.minZ)
}

export function halfDiagonal({ minX, minZ, maxX, maxZ }: Region): number {
  return Math.sqrt((maxX - minX) * (maxX - minX) + (maxZ - minZ) * (maxZ - minZ)) / 2
}

export function distanceTo(region: Region, x: number, z: number): number {
  const dx = Math.max(region.minX - x, 0, x - region.maxX)
  const dz = Math.max(region.minZ - z, 0, z - region.maxZ)
  return Math.sqrt(dx * dx + dz * dz)
}

export function regionAround(points: Iterable<readonly [number, number]>): Region {
  const region = { ...NOWHERE }
  for (const [x, z] of points) {
    region.minX = Math.min(region.minX, x)
    region.minZ = Math.min(region.minZ, z)
    region.maxX = Math.max(region.maxX, x)
    region.maxZ = Math.max(region.maxZ, z)
  }
  return region
}

/** Returns the cell in column `i` and row `j` of an endless grid whose cells are `size` metres wide. */
export function gridCell(i: number, j: number, size: number): Region {
  return { minX: i * size, minZ: j * size, maxX: (i + 1) * size, maxZ: (j + 1) * size }
}

/** One cell of the region cut into `count` × `count`. Neighbours share their edges exactly. */
export function cellOf(region: Region, count: number, column: number, row: number): Region {
  const edge = (min: number, max: number, index: number) =>
    index === count ? max : min + ((max - min) * index) / count
  return {
    minX: edge(region.minX, region.maxX, column),
    minZ: edge(region.minZ, region.maxZ, row),
    maxX: edge(region.minX, region.maxX, column + 1),
    maxZ: edge(region.minZ, region.maxZ, row + 1),
  }
}
