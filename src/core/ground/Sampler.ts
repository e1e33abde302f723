import { optionalCode } from '../optionalCode'
import type { Assets, HeightfieldPlan } from '../plan/Plan'
import type { Region } from '../region'
import { withFiniteCheck, type PointFunction } from '../userFunction'
import { createHills, steepestHill } from './hills'

/** Where a heightfield's heights come from. */
export interface Sampler {
  /** Returns the height of the vertex in column i and row j of the finest lattice. */
  at(i: number, j: number): number
  /** No slope is steeper than this, as rise over run. */
  steepest: number
  /** Lowers the limit on `Site.stretch`, the m² of ground that plants count for each m² of map. */
  maxStretch?: number
  /** Returns a string that changes whenever a height or a normal in the region does. */
  signature(region: Region): string
}

/**
 * Each edit and each change of a prop makes a new sampler. The last mountains are kept here, so that their caches
 * survive.
 */
let mountains: { key: string; heightAt: PointFunction } | undefined

export function createSampler(plan: HeightfieldPlan, seed: number, assets: Assets): Sampler {
  const { source } = plan
  if (source.kind === 'tiles' && source.tiles.length > 0) return new optionalCode.Mosaic!(source, plan.lattice, assets)
  const { originX, originZ, cellX, cellZ, cellsX } = plan.lattice
  const key = JSON.stringify([plan, (source.kind === 'hills' || source.kind === 'mountains') && seed])
  const sampler = (at: Sampler['at'], steepest = Infinity) => ({ at, steepest, signature: () => key })
  const onMap = (read: PointFunction) => (i: number, j: number) => read(originX + i * cellX, originZ + j * cellZ)
  switch (source.kind) {
    case 'flat':
      return sampler(() => source.height, 0)
    case 'tiles':
      // The ground is flat until the first elevation tile arrives. `Mosaic` is loaded together with that tile.
      return sampler(() => -source.datum)
    case 'hills':
      return sampler(onMap(createHills(seed, source.height, source.scale)), steepestHill(source.height, source.scale))
    case 'mountains':
      if (mountains?.key !== key)
        mountains = { key, heightAt: optionalCode.createMountains!(seed, source.height, source.scale) }
      // The time to place plants is proportional to the largest stretch, so it is limited to that of a 60° slope.
      return { ...sampler(onMap(mountains.heightAt)), maxStretch: 2 }
    case 'function':
      return sampler(onMap(withFiniteCheck('the height function', assets.get(source.asset) as PointFunction)))
    case 'samples': {
      const data = assets.get(source.asset) as ArrayLike<number>
      // Decoded files hold 32-bit floats. Rounding the same way makes a PNG and its samples give identical heights.
      return sampler((i, j) => source.offset + source.scale * Math.fround(data[j * (cellsX! + 1) + i] / source.full))
    }
  }
}
