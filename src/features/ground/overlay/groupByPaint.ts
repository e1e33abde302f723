import type { OverlayTile } from './OverlayMaterials'

type Triangles = Pick<OverlayTile, 'indices' | 'coverUvs' | 'coverSize'>

/** Whether filtering can read a painted texel anywhere on the triangle whose indices start at `first`. */
function isPainted({ indices, coverUvs, coverSize }: Triangles, first: number, painted: Uint8Array): boolean {
  const last = coverSize - 1
  const a = 2 * indices[first]
  const b = 2 * indices[first + 1]
  const c = 2 * indices[first + 2]
  const left = Math.max(0, Math.floor(last * Math.min(coverUvs[a], coverUvs[b], coverUvs[c])))
  const right = Math.min(last, Math.ceil(last * Math.max(coverUvs[a], coverUvs[b], coverUvs[c])))
  const top = Math.max(0, Math.floor(last * Math.min(coverUvs[a + 1], coverUvs[b + 1], coverUvs[c + 1])))
  const bottom = Math.min(last, Math.ceil(last * Math.max(coverUvs[a + 1], coverUvs[b + 1], coverUvs[c + 1])))
  for (let row = top; row <= bottom; row++)
    for (let column = left; column <= right; column++) if (painted[row * coverSize + column]) return true
  return false
}

/**
 * Sorts triangles into the groups that `OverlayTile` describes, so that one draw range can leave out the bare ones.
 * `painted` has a flag for each texel of the cover map, and the indices from `firstSkirt` on belong to skirts.
 */
export function groupByPaint(
  triangles: Triangles,
  firstSkirt: number,
  painted: Uint8Array,
): Pick<OverlayTile, 'indices' | 'groupEnds'> {
  const { indices } = triangles
  const groups: number[][] = [[], [], [], []]
  for (let at = 0; at < indices.length; at += 3) {
    const hasPaint = Number(isPainted(triangles, at, painted))
    groups[at < firstSkirt ? hasPaint : 3 - hasPaint].push(indices[at], indices[at + 1], indices[at + 2])
  }
  const sorted = indices.slice()
  let end = 0
  const groupEnds = groups.map((group) => {
    sorted.set(group, end)
    return (end += group.length)
  })
  return { indices: sorted, groupEnds }
}
