import { Uniform, type Texture, type WebGLRenderer } from 'three'
import { BLADE_WORDS } from '../../streaming/jobs/bladeRecord'
import type { BladeTile } from '../../streaming/jobs/buildBlades'
import type { Tile } from '../../streaming/Tile'
import { BladeAllocation } from './BladeAllocation'
import { ROW, WordTexture } from '../../backends/webgl/WordTexture'

const GROWTH = 1.15
/** Rows below which a pool is not worth packing again, however empty. */
const SMALL = 128

/** All the resident blades of a terrain, in two textures, so that any number of tiles share a draw. */
export class BladePool {
  readonly uniforms = {
    bladePlaces: new Uniform<Texture | null>(null),
    bladeStances: new Uniform<Texture | null>(null),
    bladeExtras: new Uniform<Texture | null>(null),
  }
  readonly slots = new Map<Tile<BladeTile>, BladeAllocation>()
  stored = 0
  /** By `first`. */
  private order: BladeAllocation[] = []
  private rows = 0
  private places: WordTexture | undefined
  private stances: WordTexture | undefined
  /** Only once a tile has some. */
  private extras: WordTexture | undefined

  constructor(private readonly renderer: WebGLRenderer) {}

  get bytes(): number {
    return this.rows * ROW * (BLADE_WORDS + Number(this.hasExtras)) * 4
  }

  get hasExtras(): boolean {
    return this.extras !== undefined
  }

  sync(resident: ReadonlySet<Tile<BladeTile>>): void {
    this.order = this.order.filter(
      (slot) => (resident.has(slot.tile) && slot.tile.resident!.data === slot.data) || !this.slots.delete(slot.tile),
    )
    this.stored = 0
    for (const tile of resident) this.stored += tile.resident!.data.count
    if (this.rows > SMALL && this.stored < 0.3 * this.rows * ROW) this.dispose()
    const end = this.order.reduce((last, slot) => Math.max(last, slot.first + slot.data.count), 0)
    if (this.stored > end) this.reserve(this.stored)
    for (const tile of resident) if (!this.slots.has(tile) && tile.resident!.data.count > 0) this.add(tile)
  }

  dispose(): void {
    this.places?.dispose()
    this.stances?.dispose()
    this.extras?.dispose()
    this.places = this.stances = this.extras = undefined
    this.rows = 0
    this.order = []
    this.slots.clear()
  }

  private add(tile: Tile<BladeTile>): void {
    const { data } = tile.resident!
    let first = 0
    let place = 0
    for (; place < this.order.length && this.order[place].first - first < data.count; place++) {
      first = this.order[place].first + this.order[place].data.count
    }
    this.reserve(first + data.count)
    const slot = new BladeAllocation(tile, first, this.stances!)
    this.order.splice(place, 0, slot)
    this.slots.set(tile, slot)

    const places = this.places!
    const stances = this.stances!
    for (let blade = 0, at = 0; blade < data.count; blade++, at += BLADE_WORDS) {
      places.words[(first + blade) * 2] = data.records[at]
      places.words[(first + blade) * 2 + 1] = data.records[at + 2]
      stances.words[first + blade] = data.records[at + 1]
    }
    places.upload(first, data.count)
    stances.upload(first, data.count)
    if (data.extras)
      this.uniforms.bladeExtras.value = (this.extras ??= new WordTexture(this.renderer, 1, this.rows)).texture
    if (data.extras) this.extras!.words.set(data.extras, first)
    else this.extras?.words.fill(0, first, first + data.count)
    this.extras?.upload(first, data.count)
  }

  private reserve(blades: number): void {
    if (blades <= this.rows * ROW) return
    const { maxTextureSize } = this.renderer.capabilities
    if (blades > maxTextureSize * ROW) {
      throw new Error(
        `Sward: ${blades} blades do not fit this GPU's textures. Lower the grass's density or fadeDistance, or quality.`,
      )
    }
    this.rows = Math.min(Math.ceil((blades * GROWTH) / ROW), maxTextureSize)
    this.places?.grow(this.rows)
    this.stances?.grow(this.rows)
    this.extras?.grow(this.rows)
    this.uniforms.bladeExtras.value = this.extras?.texture ?? null
    this.uniforms.bladePlaces.value = (this.places ??= new WordTexture(this.renderer, 2, this.rows)).texture
    this.uniforms.bladeStances.value = (this.stances ??= new WordTexture(this.renderer, 1, this.rows)).texture
  }
}
