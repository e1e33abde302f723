import { Box3, Color, Sphere, Vector3, type BufferAttribute, type Material, type MeshStandardMaterial } from 'three'
import { findVisible, SIDE_VIEWS, TOP_VIEW } from '../../../species/levels/measureCover'
import { sumOf } from '../../../species/levels/pieces'
import { runInSlices, type Steps } from '../../../species/runInSlices'
import { surfaceColor } from '../../../species/levels/surfaceColor'
import { readTexelsOf, type ReadTexels, type Texels } from '../../../species/levels/Texels'
import type { PlantModel, PlantPart } from '../../../species/PlantModel'
import type { CrownShape } from '../../../streaming/canopy/buildCanopy'

const HEIGHT_STEPS = 8
const MAX_OPACITY = 0.85

/** What one material adds to a tree's mean colour, before its own `color` and the plant's tint. */
export interface ColorShare {
  material: MeshStandardMaterial
  color: Color
  isLeaves: boolean
}

/** What a tree's model gives to the canopy. */
export interface Crowns {
  variants: CrownShape[]
  /** A tree's area from the side, over its area from above. */
  sideRatio: number
  colors: ColorShare[]
}

/** A built-in tree has one part, and marks its leaves in their wind weights. */
function isLeaf({ isLeaves, geometry: { attributes } }: PlantPart, vertex: number): boolean {
  return isLeaves ?? (attributes.bendWeight.itemSize === 4 && attributes.bendWeight.getZ(vertex) > 0)
}

/** Returns the radius of the leaves in each step of height. */
function radiiOf(parts: PlantPart[], height: number): number[] {
  const steps = Array.from({ length: HEIGHT_STEPS }, () => ({ sum: 0, count: 0 }))
  const point = new Vector3()
  for (const part of parts) {
    const { position } = part.geometry.attributes
    for (let vertex = 0; vertex < position.count; vertex++) {
      const { x, y, z } = point.fromBufferAttribute(position, vertex)
      const step = steps[Math.min(HEIGHT_STEPS - 1, Math.floor((HEIGHT_STEPS * y) / height))]
      if (!step || !isLeaf(part, vertex)) continue
      step.sum += x * x + z * z
      step.count++
    }
  }
  // A disc's radius is √2 times the root mean square of its points' distances. A few stray leaves count for little.
  const most = Math.max(1, ...steps.map(({ count }) => count))
  return steps.map(({ sum, count }) => Math.sqrt((2 * sum) / Math.max(count, 0.1 * most)))
}

function* measureForms(forms: PlantPart[][], texels: Map<Material, Texels | undefined>): Steps<Crowns | undefined> {
  const variants: CrownShape[] = []
  const colors: ColorShare[] = []
  let [topArea, sideArea] = [0, 0]
  for (const parts of forms) {
    const box = new Box3()
    for (const { geometry } of parts)
      box.union(new Box3().setFromBufferAttribute(geometry.attributes.position as BufferAttribute))
    const surfaces = parts.map((part) => ({ ...part, texels: texels.get(part.material) }))
    const areas: number[] = []
    for (const view of [TOP_VIEW, SIDE_VIEWS[2]]) {
      const { indices, pixelArea } = yield* findVisible(surfaces, box.getBoundingSphere(new Sphere()), view)
      areas.push(pixelArea * sumOf(indices, ({ length }) => length / 3))
      for (const [index, surface] of surfaces.entries()) {
        for (const isLeaves of [true, false]) {
          const own = indices[index].filter((_, at, all) => isLeaf(surface, all[at - (at % 3)]) === isLeaves)
          if (own.length === 0) continue
          // In a wood, the trunks stand behind other crowns.
          const area = (pixelArea * own.length * (isLeaves ? 1 : 0.5)) / 3
          const { color } = surfaceColor(surface, surface.texels, own, 512)
          colors.push({
            material: surface.material as MeshStandardMaterial,
            color: color.multiplyScalar(area),
            isLeaves,
          })
          sideArea += view === TOP_VIEW ? 0 : area
          topArea += view === TOP_VIEW ? area : 0
        }
      }
    }
    const radii = radiiOf(parts, box.max.y)
    const opacity = Math.min(MAX_OPACITY, areas[0] / (Math.PI * Math.max(...radii) ** 2 + 1e-6))
    variants.push({ height: box.max.y, radii, opacity })
  }
  if (!colors.some(({ isLeaves }) => isLeaves) || topArea === 0) return undefined
  for (const { color } of colors) color.multiplyScalar(1 / (topArea + sideArea))
  return { variants, sideRatio: sideArea / topArea, colors }
}

/** Measures the outline and the mean colour of a model's crowns. Resolves to undefined if it has no leaves. */
export async function measureCrowns(
  model: PlantModel,
  readTexels: ReadTexels,
  signal: AbortSignal,
): Promise<Crowns | undefined> {
  // The second level looks like the first from afar, and is quicker to draw.
  const forms = model.variants.map(({ levels }) => levels[1] ?? levels[0])
  return runInSlices(measureForms(forms, await readTexelsOf(forms.flat(), readTexels, signal)))
}
