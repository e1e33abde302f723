import { memoize } from '../../core/memoize'
import { cutoffOf } from '../../species/cutoff'
import type { PlantModel, PlantPart } from '../../species/PlantModel'

const EVERGREEN_NAME =
  /\b(pine|fir|spruce|cedar|cypress|conifer|juniper|yew|redwood|sequoia|thuja|hemlock|needle|palm|cactus|agave|bamboo|olive|holly|ivy|hedge|evergreen|christmas)s?(tree)?\b/
const DECIDUOUS_NAME =
  /\b(oak|beech|birch|maple|ash|aspen|poplar|elm|willow|linden|larch|cherry|apple|chestnut|deciduous|broadleaf)s?(tree)?\b/
/** A crown has loose leaves if it has this many pieces, and they are cut-outs or too flat to be a ball. */
const MANY_LEAVES = 20
const LEAF_TRIANGLES = 12

/** What the finest level of a model's first variant tells about how it goes through the year. */
interface ModelTraits {
  /** Whether its wind weights mark its leaves. */
  isTree: boolean
  hasLeaves: boolean
  hasWood: boolean
  /** Whether it has leaves that can drop one by one, and not a solid crown. */
  hasLooseLeaves: boolean
  isConical: boolean
  names: string[]
}

/** Judges by the first of the names that holds a known species. Returns undefined if none does. */
export function isEvergreenName(names: (string | undefined)[]): boolean | undefined {
  for (const name of names) {
    const words = (name ?? '')
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .replace(/[\d_]/g, ' ')
      .toLowerCase()
    if (EVERGREEN_NAME.test(words) !== DECIDUOUS_NAME.test(words)) return EVERGREEN_NAME.test(words)
  }
}

/** Calls `visit` with the height of each vertex of a tree's leaves, its distance from the trunk, and its leaf's number. */
function forEachLeafVertex(parts: PlantPart[], visit: (y: number, radius: number, leaf: number) => void): void {
  for (const { geometry } of parts) {
    const { position, bendWeight } = geometry.attributes
    for (let at = 0; bendWeight.itemSize === 4 && at < position.count; at++)
      if (bendWeight.getZ(at) > 0)
        visit(position.getY(at), Math.hypot(position.getX(at), position.getZ(at)), bendWeight.getZ(at))
  }
}

/** Whether the crown is taller than it is wide, widest near its foot, and narrow in its upper third. */
function isConical(parts: PlantPart[]): boolean {
  let [low, high] = [Infinity, -Infinity]
  forEachLeafVertex(parts, (y) => ([low, high] = [Math.min(low, y), Math.max(high, y)]))
  const radii = [0, 0, 0]
  forEachLeafVertex(parts, (y, radius) => {
    const third = Math.min(2, Math.floor((3 * (y - low)) / (high - low)))
    radii[third] = Math.max(radii[third], radius)
  })
  const [foot, middle, top] = radii
  return high - low > 1.6 * foot && middle < foot && top < 0.62 * foot
}

function measure(model: PlantModel): ModelTraits {
  const [parts] = model.variants[0].levels
  const pieces = new Set<number>()
  forEachLeafVertex(parts, (_y, _radius, leaf) => pieces.add(leaf))
  const isTree = pieces.size > 0
  const leafy = parts.filter(({ isLeaves }) => isLeaves !== false)
  const isCutOut = leafy.every(({ material }) => cutoffOf(material) > 0)
  const corners = leafy.reduce((sum, { geometry }) => sum + (geometry.index ?? geometry.attributes.position).count, 0)
  const isFlat = corners <= 3 * LEAF_TRIANGLES * pieces.size
  return {
    isTree,
    hasLeaves: isTree || parts.some(({ isLeaves }) => isLeaves),
    hasWood: leafy.length < parts.length,
    hasLooseLeaves: isTree ? pieces.size >= MANY_LEAVES && (isCutOut || isFlat) : isCutOut,
    isConical: isTree && isConical(parts),
    names: parts.flatMap(({ material, geometry }) => [material.name, geometry.name]),
  }
}

export const describeModel = /* @__PURE__ */ memoize(measure)
