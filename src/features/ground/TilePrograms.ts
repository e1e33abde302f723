import type { Mesh } from 'three'
import type { Backend, Compilation } from '../../engine/Backend'

/** A mesh that is never drawn. Three frees a program together with its last material, so this one keeps it alive. */
interface Sample {
  mesh: Mesh
  dispose(): void
}

/**
 * Compiles a shader program in the background for each variant of a tile's material, and keeps it while tiles come and
 * go.
 */
export class TilePrograms<Variant> {
  private readonly programs = new Map<Variant, { sample: Sample; compilation: Compilation }>()

  constructor(private readonly backend: Backend) {}

  has(variant: Variant): boolean {
    return this.programs.has(variant)
  }

  isReady(variant: Variant): boolean {
    return this.programs.get(variant)?.compilation.isReady === true
  }

  add(variant: Variant, sample: Sample): void {
    this.programs.set(variant, { sample, compilation: this.backend.compile([sample.mesh]) })
  }

  /** Frees every program, apart from those that `isKept` accepts. */
  clear(isKept?: (variant: Variant) => boolean): void {
    for (const [variant, { sample, compilation }] of this.programs) {
      if (isKept?.(variant)) continue
      compilation.dispose()
      sample.dispose()
      this.programs.delete(variant)
    }
  }
}
