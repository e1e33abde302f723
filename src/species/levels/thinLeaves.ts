import { Box3, BufferAttribute, Vector3, type BufferGeometry } from 'three'
import { createRandom } from '../../core/hash'
import { copyTriangles, sumOf, type Piece } from './pieces'
import { Reduction } from './Reduction'
import { simplifyInBatches } from './simplify'
import type { Steps } from '../runInSlices'

/** No leaf is enlarged past this radius, as a share of the plant's, or the plant would lose its outline. */
const LARGEST_LEAF = 0.3

/** Splits leaves into `count` compact groups, by halving them across their longest side. */
function* groupLeaves(leaves: Piece[], count: number, groups: Piece[][] = []): Steps<Piece[][]> {
  if (count <= 1) groups.push(leaves)
  else {
    const size = new Box3().setFromPoints(leaves.map(({ center }) => center)).getSize(new Vector3())
    const axis = size.x > Math.max(size.y, size.z) ? 'x' : size.y > size.z ? 'y' : 'z'
    const sorted = [...leaves].sort((a, b) => a.center[axis] - b.center[axis])
    const half = count >> 1
    const split = Math.round((leaves.length * half) / count)
    yield
    yield* groupLeaves(sorted.slice(0, split), half, groups)
    yield* groupLeaves(sorted.slice(split), count - half, groups)
  }
  return groups
}

/**
 * Brings leaves down to about `triangles`. Leaves of many triangles are simplified first. Then one leaf of each group
 * of neighbours is kept, moved towards the group's middle and given its area.
 */
export function* thinLeaves(
  source: BufferGeometry,
  leaves: Piece[],
  triangles: number,
  error: number,
  plantRadius: number,
): Steps<Reduction> {
  const share = (3 * triangles) / sumOf(leaves, ({ indices }) => indices.length)
  function* simplifyLeaf({ indices, radius }: Piece): Steps<number[]> {
    if (indices.length <= 6) return indices
    const target = Math.max(2, (share * indices.length) / 3)
    const kept = yield* simplifyInBatches(source, indices, target, Math.min(error, 0.3 * radius))
    return kept.length > 0 ? kept : indices
  }
  const sample = leaves.filter((_, index) => index % Math.ceil(leaves.length / 32) === 0)
  let trianglesPerLeaf = 0
  for (const leaf of sample) trianglesPerLeaf += (yield* simplifyLeaf(leaf)).length / 3 / sample.length
  const fewest = sumOf(leaves, ({ radius }) => Math.min(1, (radius / (LARGEST_LEAF * plantRadius)) ** 2))
  const count = Math.min(leaves.length, Math.ceil(Math.max(triangles / trianglesPerLeaf, fewest)))

  const random = createRandom(count)
  const { position } = source.attributes
  const placed = source.clone()
  const offsets = new BufferAttribute(new Float32Array(position.count * 3), 3)
  const kept: number[][] = []
  const point = new Vector3()
  for (const group of yield* groupLeaves(leaves, count)) {
    const area = sumOf(group, (leaf) => leaf.area)
    const middle = new Vector3()
    for (const leaf of group) middle.addScaledVector(leaf.center, leaf.area / area)
    // A choice at random, by area, keeps the mix of colours and of directions.
    let rest = random() * area
    const leaf = group.find((candidate) => (rest -= candidate.area) <= 0) ?? group[0]
    // The middles of the groups all lie well inside the crown, which would shrink if the leaves went all the way.
    middle.lerp(leaf.center, 0.35)
    const indices = yield* simplifyLeaf(leaf)
    for (const vertex of indices) {
      point.fromBufferAttribute(position, vertex).sub(leaf.center)
      point.multiplyScalar(Math.sqrt(area / leaf.area)).toArray(offsets.array, vertex * 3)
      point.add(middle).toArray(placed.attributes.position.array, vertex * 3)
    }
    kept.push(indices)
    yield
  }
  const geometry = copyTriangles(placed.setAttribute('offset', offsets), kept.flat())
  const directions = geometry.attributes.offset.array as Float32Array
  return new Reduction(geometry.deleteAttribute('offset'), directions, -0.6, 0.35)
}
