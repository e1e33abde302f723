import { Matrix3, Matrix4, Vector3 } from 'three'
import { toJSON } from '../core/description/toJSON'
import type { Plant } from '../core/description/types'
import type { Landscape } from '../core/Landscape'
import { validateRegion } from '../core/planting/plantsIn'
import { contains, grow, regionAround, type Region } from '../core/region'
import { clamp } from '../core/scalar'
import type { DrawStats } from './Renderer'
import type { TerrainEngine } from './TerrainEngine'

export interface TerrainStats extends DrawStats {
  /** Tiles that are resident. */
  tiles: number
  /** Counts up with every tile that becomes drawable. */
  tilesBuilt: number
  /** Tiles and files that are wanted and not there yet. */
  pending: number
}

/** A terrain's ground and plants, in world space. */
export interface TerrainHandle extends Landscape {
  /** Resolves when all that the camera now sees is drawable, models included, under any `frameloop`. */
  settled(): Promise<void>
  stats(): TerrainStats
}

const IDENTITY = new Matrix4()
const FAR = 1e9

export function createHandle(engine: TerrainEngine): TerrainHandle {
  const toWorld = engine.root.matrixWorld
  const toGround = new Matrix4()
  const normalToWorld = new Matrix3()
  const point = new Vector3()

  function current() {
    const live = engine.current()
    engine.root.updateWorldMatrix(true, false)
    toGround.copy(toWorld).invert()
    normalToWorld.getNormalMatrix(toWorld)
    return live
  }

  /** Leaves `point` on the ground, in its space, below or above a world position. */
  function drop(landscape: Landscape | undefined, x: number, z: number): boolean {
    // A tilted ground, such as a bobbing island, needs a few steps to meet the vertical.
    const steps = toWorld.elements[4] === 0 && toWorld.elements[6] === 0 ? 1 : 5
    for (let step = 0, y = toWorld.elements[13]; step < steps; step++) {
      point.set(x, y, z).applyMatrix4(toGround)
      const height = landscape?.heightAt(point.x, point.z)
      if (height === undefined) return false
      point.y = height
      y = worldHeight()
    }
    return true
  }

  function worldHeight(): number {
    const { elements } = toWorld
    return elements[1] * point.x + elements[5] * point.y + elements[9] * point.z + elements[13]
  }

  function groundRegion(region: Region, heights: number[]): Region {
    const xs = [region.minX, region.maxX].map((x) => clamp(x, -FAR, FAR))
    const zs = [region.minZ, region.maxZ].map((z) => clamp(z, -FAR, FAR))
    const corners = heights.flatMap((y) =>
      xs.flatMap((x) => zs.map((z) => new Vector3(x, y, z).applyMatrix4(toGround))),
    )
    return grow(regionAround(corners.map(({ x, z }) => [x, z] as const)), 1e-6)
  }

  function toWorldPlant(plant: Plant): Plant {
    const scale = toWorld.getMaxScaleOnAxis()
    return {
      ...plant,
      position: point.fromArray(plant.position).applyMatrix4(toWorld).toArray(),
      normal: point.fromArray(plant.normal).applyNormalMatrix(normalToWorld).toArray(),
      yaw: plant.yaw + Math.atan2(toWorld.elements[8], toWorld.elements[10]),
      scale: plant.scale * scale,
      verticalScale: plant.verticalScale * scale,
    }
  }

  return {
    heightAt: (x, z) => (drop(current().landscape, x, z) ? worldHeight() : undefined),

    normalAt(x, z) {
      const { landscape } = current()
      const normal = drop(landscape, x, z) ? landscape!.normalAt(point.x, point.z) : undefined
      return normal && !toWorld.equals(IDENTITY)
        ? point.fromArray(normal).applyNormalMatrix(normalToWorld).toArray()
        : normal
    },

    plantsIn(name, region) {
      const { landscape, world, loading } = current()
      if (!landscape || loading > 0)
        throw new Error(
          `Sward: plantsIn("${name}") was called while the surface or a mask is loading. Await settled() first.`,
        )
      if (toWorld.equals(IDENTITY)) return landscape.plantsIn(name, region)
      validateRegion(region)
      const { bounds } = world!.ground
      const middle = toWorld.elements[13]
      const reach = bounds
        ? Math.hypot(...Object.values(bounds), ...world!.ground.heightSpan(bounds)) * toWorld.getMaxScaleOnAxis()
        : 100
      const plants = landscape.plantsIn(name, groundRegion(region, [middle - reach, middle + reach])).map(toWorldPlant)
      return plants.filter(({ position }) => contains(region, position[0], position[2]))
    },

    toJSON() {
      const { description, files, loading, world } = engine.current()
      if (!world || world.plan.ground.kind === 'surface')
        throw new Error('Sward: toJSON() cannot save surface: JSON holds no three.js objects. Use another ground.')
      if (loading > 0) throw new Error('Sward: toJSON() was called while a mask is loading. Await settled() first.')
      return toJSON(description, files)
    },

    settled: () => engine.settling.wait(),

    stats() {
      engine.prepare()
      const { scenery } = engine
      const drawn = scenery?.stats() ?? { plants: 0, plantsStored: 0, triangles: 0, drawCalls: 0, bytes: 0 }
      const { residentCount = 0, tilesBuilt = 0, pending = 0 } = scenery?.streamer ?? {}
      return { ...drawn, tiles: residentCount, tilesBuilt, pending: pending + (scenery?.loading ?? 0) }
    },
  }
}
