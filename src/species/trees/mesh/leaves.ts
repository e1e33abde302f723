import { Vector3 } from 'three'
import { mix, saturate } from '../../../core/scalar'
import type { Rgb } from '../../toolkit/paint'
import { times } from '../../toolkit/sheets'
import type { Card } from '../shape/cards'
import { UP } from '../shape/directions'
import { backFromTip, lengthOf, type Branch } from '../shape/skeleton'
import { uvIn, type Cell } from '../texture/atlas'
import type { Tree } from './Tree'
import type { TreeMesh, TreeVertex } from './TreeMesh'

/** How far a card's sides hang below its midrib, as a share of its size. The fold shows it from the side. */
const FOLD = 0.16
/** A frond's width, as a share of its length. */
export const FROND_WIDTH = 0.36

/** Darkens leaves by how little of the sky they see. Those in the open are also a little yellower. */
function leafColor(sky: number, tone: number): Rgb {
  const light = mix(0.5, 1.28, saturate(sky * 1.15))
  const warmth = 0.6 * tone + (sky - 0.5)
  return [
    light * (1 + 0.14 * tone + 0.2 * warmth),
    light * (1 + 0.14 * tone),
    light * (1 + 0.14 * tone - 0.16 * warmth),
  ]
}

/** Adds a card as two triangles that are folded along its midrib. */
export function addCard(mesh: TreeMesh, { light }: Tree, card: Card, cell: Cell, isLeaf: boolean): void {
  const { center, direction, size, clump, path, phase, tone, random } = card
  const right = direction.clone().cross(card.face).normalize()
  const face = right.clone().cross(direction)
  const mirror = random * 1000 - Math.floor(random * 1000) < 0.5 ? 1 : -1
  const corner = (along: number, side: number): TreeVertex => {
    const position = center
      .clone()
      .addScaledVector(direction, (along * size) / 2)
      .addScaledVector(right, side * size * 0.47)
      .addScaledVector(face, (0.5 - Math.abs(side)) * FOLD * size)
    // The corners themselves are clear, so the light is taken from where the leaves are.
    const inner = center.clone().lerp(position, Math.min(0.7, 0.75 * size ** -0.4))
    const normal = new Vector3()
    const sky = light.sample(inner, normal)
    // Mostly the crown's own normal, so that it is lit as one mass, with enough of the clump's to show each clump.
    normal.addScaledVector(inner.sub(clump).normalize(), 0.45).addScaledVector(face, 0.25).addScaledVector(UP, 0.3)
    // Leaves let the sky's light through, so the underside of a crown is not as dark as that of a solid.
    if (normal.y < 0) normal.y *= 0.15
    const uv = uvIn(cell, (1 + along + mirror * side) / 2, (1 + along - mirror * side) / 2)
    const shade = mix(0.6, 1, sky)
    const color: Rgb = isLeaf ? leafColor(sky, tone) : [shade, shade, shade]
    return { position, normal, uv, color, path: path + 0.2 * (along + 1) * size, phase, leaf: isLeaf ? random : 0 }
  }
  mesh.addRows([[corner(0, -1)], [corner(1, 0), corner(-1, 0)], [corner(0, 1)]])
}

/** Adds a frond as a ribbon along its branch, with the leaflets hanging to both sides. */
export function addFrond(mesh: TreeMesh, { light, atlas }: Tree, branch: Branch, segments: number): void {
  const { joints, phase } = branch
  const length = lengthOf(branch)
  const span = joints.at(-1)!.position.clone().sub(joints[0].position).normalize()
  const level = span.clone().cross(UP).normalize()
  // Fronds sink as they age: their leaflets hang lower, and the oldest are brown.
  const age = saturate(0.5 - 0.6 * span.y)
  const withered = saturate((age - 0.8) * 8)
  const rows = times(segments + 1, (ring) => {
    const along = ring / segments
    const { position: center, tangent, path } = backFromTip(branch, (1 - along) * length)
    const right = level.clone().applyAxisAngle(tangent, (phase - 0.5) * 1.5 * along)
    const face = right.clone().cross(tangent).normalize()
    const hang = mix(0.15, 1, age) + 0.2 * along
    return [-1, 0, 1].map((side): TreeVertex => {
      const reach = (Math.abs(side) * FROND_WIDTH * length) / 2
      const position = center
        .clone()
        .addScaledVector(right, side * reach * Math.cos(hang))
        .addScaledVector(face, -reach * Math.sin(hang))
      const normal = new Vector3()
      const [red, green, blue] = leafColor(light.sample(position, normal), 0.7 - 1.2 * age + 0.5 * (phase - 0.5))
      normal
        .multiplyScalar(0.5)
        .addScaledVector(face, 0.6)
        .addScaledVector(right, 0.45 * side)
        .addScaledVector(UP, 0.3)
      const color: Rgb = [red * mix(1, 2.6, withered), green * mix(1, 0.9, withered), blue * mix(1, 1.6, withered)]
      return { position, normal, uv: uvIn(atlas.sprig, (1 + side) / 2, along), color, path, phase, leaf: 1 - phase }
    })
  })
  mesh.addRows(rows)
}
