import { Matrix3, type Object3D } from 'three'
import { validateRegion } from '../../core/description/validateRegion'
import type { Editing } from '../../core/edits/editTypes'
import type { Landscape } from '../../core/Landscape'
import { countPlants } from '../../core/planting/countPlants'
import { contains } from '../../core/region'
import { DrawStats, type DrawTotals } from '../DrawStats'
import type { TerrainState } from '../input/TerrainState'
import type { LiveLandscape } from '../landscape/LiveLandscape'
import type { Settling } from '../Settling'
import type { TerrainRenderer } from '../TerrainRenderer'
import { editingInWorld, type WorldColliders } from './editingInWorld'
import { GroundTransform } from './GroundTransform'
import { plantInWorld } from './plantInWorld'

export interface TerrainStats extends DrawTotals {
  /** Whether plants are thinned beyond the usual to fit `memoryBudget`. */
  overBudget?: boolean
  /** Tiles that are resident. */
  tiles: number
  /** Counts up with every tile that becomes drawable. */
  tilesBuilt: number
  /** Tiles and files that are wanted and not there yet. */
  pending: number
}

/** A terrain's ground and plants, in world space. */
export interface TerrainHandle extends Landscape, Editing, WorldColliders {
  /** Resolves when all that the camera now sees is drawable, models included, under any `frameloop`. */
  settled(): Promise<void>
  stats(): TerrainStats
}

/** The parts of `TerrainEngine` that its handle reads. */
interface Engine {
  root: Object3D
  state: TerrainState
  settling: Settling
  renderer: TerrainRenderer | undefined
  current(): LiveLandscape
  prepare(): void
}

export function createHandle(engine: Engine): TerrainHandle {
  const { live } = engine.state
  const transform = new GroundTransform(engine.root)
  const { toWorld, point } = transform
  const normalToWorld = new Matrix3()

  function current() {
    const landscape = engine.current()
    transform.update()
    return landscape
  }

  function pointQuery<Result>(query: (x: number, z: number) => Result) {
    return (x: number, z: number) => {
      for (const source of engine.state.features.sources) if (source.queryPoint) return source.queryPoint(query, x, z)
      return query(x, z)
    }
  }

  return {
    ...editingInWorld(live, current, transform),

    heightAt: pointQuery((x, z) => (transform.drop(current().ground, x, z) ? transform.worldHeight : undefined)),

    normalAt: pointQuery((x, z) => {
      const landscape = current().ground
      const normal = transform.drop(landscape, x, z) ? landscape!.normalAt(point.x, point.z) : undefined
      return normal && !transform.isIdentity
        ? point.fromArray(normal).applyNormalMatrix(normalToWorld.getNormalMatrix(toWorld)).toArray()
        : normal
    }),

    waterAt: pointQuery((x, z) => {
      const landscape = current().ground
      transform.drop(landscape, x, z)
      const water = landscape?.waterAt(point.x, point.z)
      if (!water || transform.isIdentity) return water
      const { elements } = toWorld
      const [u, v] = water.flow
      point.y = water.level
      return {
        level: transform.worldHeight,
        depth: water.depth * elements[5],
        flow: [elements[0] * u + elements[8] * v, elements[2] * u + elements[10] * v],
      }
    }),

    plantsIn(name, region) {
      const landscape = current().ready('plantsIn')
      if (transform.isIdentity) return landscape.plantsIn(name, region)
      validateRegion(region, 'plantsIn')
      return landscape
        .plantsIn(name, transform.groundRegion(region, live.world!.ground))
        .map((plant) => plantInWorld(plant, toWorld))
        .filter(({ position }) => contains(region, position[0], position[2]))
    },

    countPlants(options = {}) {
      const landscape = current().ready('countPlants')
      const world = live.world!
      const asked = options.region
      if (asked) validateRegion(asked, 'countPlants')
      const region = asked && transform.groundRegion(asked, world.ground)
      return countPlants(world, { ...options, region }, (site) => {
        const { x, z } = point.copy(site).applyMatrix4(toWorld)
        // Streamed ground has no plants where its tiles have not loaded.
        return (
          (!asked || contains(asked, x, z)) && (!live.elevation || landscape.heightAt(site.x, site.z) !== undefined)
        )
      })
    },

    toJSON() {
      if (current().world?.plan.ground.kind !== 'heightfield')
        throw new Error('Sward: toJSON() cannot save surface: JSON holds no three.js objects. Use another ground.')
      return live.ready('toJSON').toJSON()
    },

    settled: () => engine.settling.wait(),

    stats() {
      engine.prepare()
      const { renderer } = engine
      const { totals } = renderer?.stats() ?? new DrawStats()
      const { residentCount = 0, tilesBuilt = 0, pending = 0 } = renderer?.streamer ?? {}
      const files = (renderer?.loading ?? 0) + engine.state.loading + (live.elevation?.pending ?? 0)
      const overBudget = renderer?.viewer.budget.isExceeded
      return { ...totals, overBudget, tiles: residentCount, tilesBuilt, pending: pending + files }
    },
  }
}
