import { Line3, Vector3 } from 'three'
import { hash1, toUnit } from '../../../core/hash'
import { clamp, mix, saturate } from '../../../core/scalar'
import type { Rgb } from '../../toolkit/paint'
import { times } from '../../toolkit/sheets'
import type { Branch, Joint } from '../shape/skeleton'
import { BARK_ASPECT, uvIn } from '../texture/atlas'
import type { Tree } from './Tree'
import type { TreeMesh, TreeVertex } from './TreeMesh'

export interface WoodDetail {
  /** Metres by which the mesh may stray from the skeleton, for a tree of 20 m. */
  tolerance: number
  /** The sides of the trunk. Thinner wood has fewer. */
  sides: number
  /** The heights of the rings that shape the roots, as shares of the flare's height. */
  rootRings: number[]
}

/** About this many metres of a trunk's girth are covered by one tile of bark. */
const BARK_TILE_WIDTH = 1.1
const MOSS: Rgb = [0.55, 0.85, 0.4]

/** Keeps the joints that are needed to follow the wood within the tolerance. */
function simplify(joints: Joint[], tolerance: number): Joint[] {
  const [first, last] = [joints[0], joints.at(-1)!]
  const line = new Line3(first.position, last.position)
  const nearest = new Vector3()
  const errors = joints.map(({ position, radius }) => {
    const along = line.closestPointToPointParameter(position, true)
    return line.at(along, nearest).distanceTo(position) + 2 * Math.abs(radius - mix(first.radius, last.radius, along))
  })
  const worst = errors.indexOf(Math.max(...errors))
  if (errors[worst] <= tolerance) return [first, last]
  return [...simplify(joints.slice(0, worst + 1), tolerance), ...simplify(joints.slice(worst), tolerance).slice(1)]
}

const flareHeight = ({ size }: Tree) => Math.min(0.6 + 2.2 * size[2], 0.8 * size[0])

/** Returns the trunk's joints, with rings for the roots, down to where they still meet the ground on a slope. */
function withRoots(joints: Joint[], tree: Tree, { rootRings }: WoodDetail, tolerance: number): Joint[] {
  const top = flareHeight(tree)
  const [foot] = joints
  const above = joints.filter(({ position }) => position.y >= top)
  const rings = rootRings.map((share) => ({
    ...foot,
    position: above[0].position
      .clone()
      .multiplyScalar(Math.max(0, share) ** 2)
      .setY(share * top),
  }))
  return [...rings, ...simplify(above, tolerance)]
}

/** Returns the factor by which the flare of the roots widens the trunk, at this height and angle. */
function flareAt(tree: Tree, y: number, angle: number): number {
  const { flare, roots } = tree.form.trunk
  const seed = 37 * tree.size[0]
  const ridge =
    (0.5 + 0.5 * Math.cos(5 * angle + 0.9 * Math.sin(2 * angle + seed))) * (0.8 + 0.2 * Math.sin(angle + seed))
  const low = 1 - Math.max(-0.12, y / flareHeight(tree))
  return 1 + flare * Math.max(0, low) ** 2.6 * mix(1, 0.2 + 1.3 * ridge, roots)
}

function woodColor(tree: Tree, position: Vector3, normal: Vector3, radius: number): Rgb {
  const { recipe, light, size } = tree
  const tone = recipe.barkTone?.(position.y / size[0], radius) ?? [1, 1, 1]
  const shade = mix(0.7, 1.1, light.sample(position)) * mix(0.8, 1, saturate(position.y / 1.2))
  const patch = Math.sin(3.1 * position.x + 1.7 * position.y) + Math.sin(4.3 * position.z - 2.3 * position.x)
  const moss = saturate(1.1 * normal.y + 0.3 * patch + 0.1) * saturate(1.6 - position.y) * (recipe.moss ?? 0)
  return [
    shade * tone[0] * mix(1, MOSS[0], moss),
    shade * tone[1] * mix(1, MOSS[1], moss),
    shade * tone[2] * mix(1, MOSS[2], moss),
  ]
}

/** Closes a broken end with splinters, and shows the pale wood inside it. */
function addBreak(mesh: TreeMesh, tree: Tree, rim: TreeVertex[], { position, radius }: Joint, outward: Vector3): void {
  const ring = (reach: number, light: number) =>
    rim.map((vertex, corner): TreeVertex => {
      const angle = (2 * Math.PI * corner) / (rim.length - 1)
      const splinter = toUnit(hash1(7, corner % (rim.length - 1))) * (1 - reach) * 0.6 * radius
      return {
        ...vertex,
        position: position.clone().lerp(vertex.position, reach).addScaledVector(outward, splinter),
        normal: vertex.normal
          .clone()
          .multiplyScalar(0.5 - (4 * splinter) / radius)
          .add(outward),
        uv: uvIn(tree.atlas.bough, 0.5 + 0.45 * reach * Math.cos(angle), 0.5 + 0.45 * reach * Math.sin(angle)),
        color: [light, light, light],
      }
    })
  const heart: TreeVertex = {
    ...rim[0],
    position,
    normal: outward,
    uv: uvIn(tree.atlas.bough, 0.5, 0.5),
    color: [0.25, 0.25, 0.25],
  }
  mesh.addRows(rim.length > 9 ? [ring(1, 0.5), ring(0.6, 0.6), [heart]] : [ring(1, 0.55), [heart]])
}

/** Adds one branch, or the trunk, as a tube. */
export function addWood(mesh: TreeMesh, tree: Tree, branch: Branch, isTrunk: boolean, detail: WoodDetail): void {
  const [height, , trunkRadius, logLength] = tree.size
  const girth = 2 * Math.PI * branch.joints[0].radius
  const isThin = branch.joints[0].radius < 0.15 * trunkRadius
  const tolerance = detail.tolerance * Math.sqrt(height / 20) * (isTrunk ? 0.5 : isThin ? 2 : 1)
  const hasRoots = isTrunk && !logLength
  const isBroken = isTrunk && tree.form.trunk.isBroken
  const joints = hasRoots ? withRoots(branch.joints, tree, detail, tolerance) : simplify(branch.joints, tolerance)
  const tiles = clamp(Math.round(girth / BARK_TILE_WIDTH), 1, 4)
  // Thin wood shows a strip of the tile, so that its bark is no finer than the trunk's.
  const tileShare = isTrunk ? 1 : Math.min(1, girth / BARK_TILE_WIDTH)
  const tileLength = (BARK_ASPECT * girth) / tiles / tileShare

  const across = new Vector3(0.3, 0.1, 1)
  let v = branch.phase
  const rings = joints.map((joint, index) => {
    const { position: center, tangent, radius, path } = joint
    v += center.distanceTo(joints[Math.max(0, index - 1)].position) / tileLength
    across.projectOnPlane(tangent).normalize()
    const isEnd = index === joints.length - 1
    const isSplintered = isBroken && (isEnd || (index === 0 && !hasRoots))
    const isRoot = hasRoots && index < detail.rootRings.length
    const wanted = detail.sides * Math.sqrt(radius / trunkRadius) * (isBroken || (isRoot && detail.sides > 8) ? 2 : 1)
    const sides = isEnd && !isBroken ? 0 : Math.ceil(Math.max(3, Math.round(wanted)) / tiles)
    // A ring of few sides is widened to the girth of its circle.
    const widening = Math.PI / (sides * tiles) / Math.sin(Math.PI / (sides * tiles))
    const widthAt = (y: number, angle: number) => widening * radius * (hasRoots ? flareAt(tree, y, angle) : 1)
    return times(tiles, (tile) =>
      times(sides + 1, (corner): TreeVertex => {
        const angle = (2 * Math.PI * (tile + corner / (sides || 1))) / tiles
        const outward = across.clone().applyAxisAngle(tangent, angle)
        const width = sides ? widthAt(center.y, angle) : 0
        const position = center.clone().addScaledVector(outward, width)
        if (isSplintered) {
          const jag = toUnit(hash1(index, (tile * sides + corner) % (tiles * sides))) ** 2 + 0.5 * Math.sin(angle)
          position.addScaledVector(tangent, (index === 0 ? -0.6 : 0.6) * radius * (jag - 0.5))
        }
        const normal = outward.clone()
        if (isRoot) {
          normal.addScaledVector(tangent, (width - widthAt(center.y + 0.1, angle)) / 0.1)
          const turning = (widthAt(center.y, angle - 0.1) - widthAt(center.y, angle + 0.1)) / (0.2 * width)
          normal.addScaledVector(outward.crossVectors(tangent, outward), turning).normalize()
        }
        const uv = uvIn(tree.atlas.bark, sides ? (tileShare * corner) / sides : tileShare / 2, v)
        return {
          position,
          normal,
          uv,
          color: woodColor(tree, position, normal, radius),
          path,
          phase: branch.phase,
          leaf: 0,
        }
      }),
    )
  })
  for (let tile = 0; tile < tiles; tile++) mesh.addRows(rings.map((ring) => ring[tile]))

  if (!isBroken) return
  const rimOf = (ring: TreeVertex[][]) => ring.flatMap((row, tile) => row.slice(tile > 0 ? 1 : 0))
  addBreak(mesh, tree, rimOf(rings.at(-1)!), joints.at(-1)!, joints.at(-1)!.tangent)
  if (!hasRoots) addBreak(mesh, tree, rimOf(rings[0]).reverse(), joints[0], joints[0].tangent.clone().negate())
}
