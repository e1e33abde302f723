import { FloatType, NearestFilter } from 'three'
import { StorageTexture } from 'three/webgpu'
import { FLOATS_PER_RUN, RUNS_PER_ROW } from '../far/RunList'

const GROWTH = 1.5
/** WebGPU's default limit on a texture's height. */
const MAX_ROWS = 8192

function createTexture(rows: number): StorageTexture {
  const texture = new StorageTexture((FLOATS_PER_RUN / 4) * RUNS_PER_ROW, rows)
  texture.type = FloatType
  texture.minFilter = texture.magFilter = NearestFilter
  texture.generateMipmaps = false
  return texture
}

/** A texture of runs in the layout of a `RunList`, which a kernel fills. */
export class RunImage {
  texture = createTexture(1)
  private rows = 1

  get bytes(): number {
    return 4 * FLOATS_PER_RUN * RUNS_PER_ROW * this.rows
  }

  /** Makes room for this many runs. It may lose the contents. */
  reserve(runs: number): void {
    if (runs <= this.rows * RUNS_PER_ROW) return
    if (runs > MAX_ROWS * RUNS_PER_ROW)
      throw new Error("Sward: the far trees do not fit WebGPU's textures. Lower their fadeDistance, or quality.")
    this.rows = Math.min(Math.ceil((runs * GROWTH) / RUNS_PER_ROW), MAX_ROWS)
    this.texture.dispose()
    this.texture = createTexture(this.rows)
  }

  dispose(): void {
    this.texture.dispose()
  }
}
