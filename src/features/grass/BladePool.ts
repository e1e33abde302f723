import { Uniform, type Texture } from 'three'
import { POOL_ROW, type Backend, type InstancePool } from '../../engine/Backend'
import { BLADE_WORDS } from '../../streaming/jobs/bladeRecord'
import type { BladeTile } from '../../streaming/jobs/buildBlades'
import type { Tile } from '../../streaming/Tile'
import { BladeAllocation } from './BladeAllocation'

const GROWTH = 1.15
/** A pool with no more rows than this is not worth shrinking, however empty it is. */
const SMALL = 128

/** All the resident blades of a terrain, in two textures, so that any number of tiles share a draw. */
export class BladePool {
  readonly uniforms = {
    bladePlaces: new Uniform<Texture | null>(null),
    bladeStances: new Uniform<Texture | null>(null),
    bladeExtras: new Uniform<Texture | null>(null),
  }
  readonly allocations = new Map<Tile<BladeTile>, BladeAllocation>()
  stored = 0
  /** The allocations, sorted by their first blade. */
  private order: BladeAllocation[] = []
  private rows = 0
  private places: InstancePool | undefined
  private stances: InstancePool | undefined
  private extras: InstancePool | undefined
  /**
   * Whether blades have a fourth word. It never goes back to false, because each change recompiles the grass's shaders.
   */
  hasExtras = false

  constructor(private readonly backend: Backend) {}

  get bytes(): number {
    return this.rows * POOL_ROW * (BLADE_WORDS + Number(this.hasExtras)) * 4
  }

  /** Makes room for a fourth word in each blade, which most grass does without. */
  requireExtras(): void {
    this.hasExtras = true
    if (this.rows > 0) this.uniforms.bladeExtras.value = (this.extras ??= this.backend.createPool(1, this.rows)).texture
  }

  sync(resident: ReadonlySet<Tile<BladeTile>>): void {
    this.order = this.order.filter(
      (allocation) =>
        (resident.has(allocation.tile) && allocation.tile.resident!.data === allocation.data) ||
        !this.allocations.delete(allocation.tile),
    )
    this.stored = 0
    for (const tile of resident) this.stored += tile.resident!.data.count
    if (this.rows > SMALL && this.stored < 0.3 * this.rows * POOL_ROW) this.dispose()
    const end = this.order.reduce((last, allocation) => Math.max(last, allocation.first + allocation.data.count), 0)
    if (this.stored > end) this.reserve(this.stored)
    for (const tile of resident) if (!this.allocations.has(tile) && tile.resident!.data.count > 0) this.add(tile)
  }

  dispose(): void {
    this.places?.dispose()
    this.stances?.dispose()
    this.extras?.dispose()
    this.places = this.stances = this.extras = undefined
    this.rows = 0
    this.order = []
    this.allocations.clear()
  }

  private add(tile: Tile<BladeTile>): void {
    const { data } = tile.resident!
    let first = 0
    let place = 0
    for (; place < this.order.length && this.order[place].first - first < data.count; place++) {
      first = this.order[place].first + this.order[place].data.count
    }
    this.reserve(first + data.count)
    const allocation = new BladeAllocation(tile, first, this.stances!)
    this.order.splice(place, 0, allocation)
    this.allocations.set(tile, allocation)

    const places = this.places!
    const stances = this.stances!
    for (let blade = 0, at = 0; blade < data.count; blade++, at += BLADE_WORDS) {
      places.words[(first + blade) * 2] = data.records[at]
      places.words[(first + blade) * 2 + 1] = data.records[at + 2]
      stances.words[first + blade] = data.records[at + 1]
    }
    places.upload(first, data.count)
    stances.upload(first, data.count)
    if (data.extras) this.requireExtras()
    if (data.extras) this.extras!.words.set(data.extras, first)
    else this.extras?.words.fill(0, first, first + data.count)
    this.extras?.upload(first, data.count)
  }

  private reserve(blades: number): void {
    if (blades <= this.rows * POOL_ROW) return
    const { maxTextureSize } = this.backend
    if (blades > maxTextureSize * POOL_ROW) {
      throw new Error(
        `Sward: ${blades} blades do not fit this GPU's textures. Lower the grass's density or fadeDistance, or quality.`,
      )
    }
    this.rows = Math.min(Math.ceil((blades * GROWTH) / POOL_ROW), maxTextureSize)
    this.places?.grow(this.rows)
    this.stances?.grow(this.rows)
    this.extras?.grow(this.rows)
    if (this.hasExtras) this.requireExtras()
    this.uniforms.bladePlaces.value = (this.places ??= this.backend.createPool(2, this.rows)).texture
    this.uniforms.bladeStances.value = (this.stances ??= this.backend.createPool(1, this.rows)).texture
  }
}
