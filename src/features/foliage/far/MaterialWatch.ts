import type { MeshStandardMaterial } from 'three'
import type { FoliageModel } from '../FoliageMaterials'

/** A material that changes in every frame is baked again only after this many, or when it stops. */
const MAX_DEFERRED_POLLS = 120

/** Notices when an app changes what impostors have baked from its model's materials. */
export class MaterialWatch {
  /** Counts the changes. */
  revision = 0
  private wasChanging = false
  private deferredPolls = 0
  private readonly materials: Partial<MeshStandardMaterial>[]
  /** The last checksum and the new one. They are in a typed array, so that polling allocates nothing. */
  private readonly sums = new Float64Array(2)

  constructor(readonly model: FoliageModel) {
    this.materials = (model.userMaterials ?? []).map(({ source }) => source as MeshStandardMaterial)
    this.hasChanged()
  }

  /** Whether a change is held back until a later poll. */
  get isDeferring(): boolean {
    return this.deferredPolls > 0
  }

  /** Call it once a frame. Returns whether the impostors should be baked again. */
  poll(): boolean {
    const isChanging = this.hasChanged()
    const isAnimated = isChanging && this.wasChanging
    this.wasChanging = isChanging
    if (isAnimated ? ++this.deferredPolls < MAX_DEFERRED_POLLS : !isChanging && this.deferredPolls === 0) return false
    this.deferredPolls = 0
    this.revision++
    return true
  }

  private hasChanged(): boolean {
    const { sums } = this
    sums[1] = 0
    for (const { color, emissive, emissiveIntensity, map, alphaMap, alphaTest, visible, side } of this.materials) {
      sums[1] = 1.01 * sums[1] + alphaTest! + 2 * Number(visible) + 5 * side!
      if (color) sums[1] += 1.3 * color.r + 1.7 * color.g + 1.9 * color.b
      if (emissive) sums[1] += emissiveIntensity! * (2.3 * emissive.r + 2.9 * emissive.g + 3.1 * emissive.b)
      // A video changes its version in every frame, so only the arrival of an image counts.
      if (map) sums[1] += 7 * map.id + Math.min(map.version, 3)
      if (alphaMap) sums[1] += 11 * alphaMap.id + Math.min(alphaMap.version, 3)
    }
    if (sums[1] === sums[0]) return false
    sums[0] = sums[1]
    return true
  }
}
