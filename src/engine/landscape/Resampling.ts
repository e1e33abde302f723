import { sameData } from '../../core/sameData'
import type { World } from '../../core/World'
import type { Streamer } from '../../streaming/Streamer'

function withoutFunctions({ plan }: World): unknown {
  const { ground, plants } = plan
  return {
    ...plan,
    ground: ground.kind === 'heightfield' && ground.source.kind === 'function' ? { ...ground, source: null } : ground,
    plants: plants.map((plant) => (plant.population.technique === 'function' ? { ...plant, population: null } : plant)),
  }
}

/**
 * Throttles the rebuilding of tiles when a `height` or `population` function is written inline, and so is a new
 * function at every render. Near tiles are rebuilt first, so starting over at each render would never reach the far
 * ones. Instead, one pass over all the tiles ends before the next begins with the newest functions.
 */
export class Resampling {
  /** Whether the world in use differs from the one before it in its functions alone. */
  private isOn = false
  private used: World | undefined
  private newest: World | undefined

  /** `onPass` is called when a pass has rebuilt every tile, but newer functions have already arrived. */
  constructor(
    private readonly streamer: Streamer,
    private readonly onPass: () => void,
  ) {}

  /** Whether newer functions are waiting for this pass to end. */
  get isBehind(): boolean {
    return this.used !== this.newest
  }

  get isInPass(): boolean {
    // `isSettled` also brings the lists of pending tiles up to date.
    if (!this.isOn || this.streamer.isSettled) return false
    for (const tree of this.streamer.trees) for (const tile of tree.pending) if (tile.resident) return true
    return false
  }

  /** The number of wanted tiles that are missing, not counting those that are only being resampled. */
  get missing(): number {
    let count = 0
    for (const tree of this.streamer.trees)
      for (const tile of tree.pending) count += Number(!this.isOn || !tile.resident)
    return count
  }

  /** Returns the world to show now: the newest one, or the one in use while its pass is still running. */
  choose(world: World): World {
    const { used } = this
    this.newest = world
    if (world === used) return world
    const isAlike = used !== undefined && sameData(withoutFunctions(used), withoutFunctions(world))
    if (isAlike && this.isInPass) return used
    if (isAlike && this.isOn && this.streamer.pending === 0) this.onPass()
    this.isOn = isAlike
    return (this.used = world)
  }

  clear(): void {
    this.used = this.newest = undefined
  }
}
