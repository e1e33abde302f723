import { Color, type BufferGeometry, type MeshStandardMaterial } from 'three'
import type { MaterialOptions } from '../../engine/plants/MaterialOptions'
import {
  cutoffOf,
  isTwoSided,
  userMaterialOf,
  type Finish,
  type FoliageMaterials,
  type PlantMaterials,
} from './FoliageMaterials'
import type { FoliagePlantLayer } from './FoliagePlantLayer'
import { LeafMaterialWatch } from './LeafMaterialWatch'
import { cornerCount, ShapeTable } from './ShapeTable'

/** Larger shapes are cheaper in a draw of their own, with their vertices shared. */
const MOST_PULLED_CORNERS = 3 * 64

/** One instanced draw. Each camera has its own instances for it. */
export interface Draw {
  geometry: BufferGeometry
  materials: PlantMaterials
  pass: MaterialOptions
}

/** Where the instances of one part of a plant go. */
export interface Target {
  /** Its index in the plan's draws. */
  draw: number
  /** Its vertices in a shape table, if the draw has one. */
  first: number
  corners: number
  /** The material's colour, where the shader does not have it. */
  color: Color
}

interface Use extends Finish {
  plot: FoliagePlantLayer
  isLeaf: boolean
  target: Target
}

function materialKey(use: Use): string {
  const { source, model, pass, isLeaf } = use
  if (!isLeaf) return JSON.stringify([userMaterialOf(use)?.keyFor(use.part) ?? source.uuid, model.translucency, pass])
  const { map, alphaMap } = source as MeshStandardMaterial
  const look = [map?.uuid, alphaMap?.uuid, cutoffOf(source), isTwoSided(use)]
  return JSON.stringify([look, pass.lighting === 'dynamic' && model.translucency, { ...pass, doubleSided: 0 }])
}

/** Decides which draws a terrain's foliage needs. Parts that share a texture and a pass share one. */
export class DrawPlan {
  /** By plant, variant and level. */
  readonly targets = new Map<FoliagePlantLayer, Target[][][]>()
  readonly draws: Draw[] = []
  readonly watches: LeafMaterialWatch[] = []
  private readonly materials = new Map<string, PlantMaterials>()
  private readonly tables: ShapeTable[] = []

  constructor(
    plots: FoliagePlantLayer[],
    private readonly factory: FoliageMaterials,
    private readonly showsOverdraw: boolean,
  ) {
    const groups = new Map<string, Use[]>()
    for (const plot of plots) {
      const { pass, model } = plot as Required<FoliagePlantLayer> & Pick<Finish, 'model'>
      const variants = model.variants.map(({ levels }) =>
        // One order needs one draw, and so one level of detail.
        (pass.alphaBlend ? [levels[Math.min(1, levels.length - 1)]] : levels).map((parts, level) =>
          parts.flatMap((part) => {
            const target = { first: 0, corners: cornerCount(part.geometry), color: new Color() } as Target
            const isLeaf = this.isLitPerVertex(plot, level)
            if (isLeaf) this.watches.push(new LeafMaterialWatch(part.material, target.color))
            if (isLeaf && !part.material.visible) return []
            const use = { plot, part, source: part.material, model, pass, isLeaf, target }
            const key = materialKey(use)
            groups.set(key, [...(groups.get(key) ?? []), use])
            return target
          }),
        ),
      )
      this.targets.set(plot, variants)
    }
    for (const [key, uses] of groups) this.assignDraws(key, uses)
  }

  dispose(): void {
    for (const { texture } of this.tables) texture.dispose()
    for (const set of this.materials.values()) for (const material of Object.values(set)) material.dispose()
  }

  /** Soft, distant leaves look the same lit per vertex. Near ones show their shadows' edges, and users' materials are theirs. */
  private isLitPerVertex({ pass, model, props }: FoliagePlantLayer, level: number): boolean {
    if (pass.lighting !== 'dynamic' || this.showsOverdraw) return true
    return model!.volumeNormals && (level > 0 || props.shape !== undefined)
  }

  private assignDraws(key: string, uses: Use[]): void {
    const { pass, isLeaf } = uses[0]
    const small = uses.filter(({ target }) => isLeaf && (pass.alphaBlend || target.corners <= MOST_PULLED_CORNERS))
    const pulled = pass.alphaBlend || new Set(small.map(({ model }) => model)).size > 1 ? small : []
    if (pulled.length > 0) {
      const table = new ShapeTable(pulled.map(({ part }) => part))
      const materials = this.factory.createLeaves(pulled[0], table.texture)
      const draw = this.draws.push({ geometry: table.geometry, materials, pass }) - 1
      for (const { part, target } of pulled) Object.assign(target, { draw, first: table.firsts.get(part.geometry) })
      this.materials.set(`${key} pulled`, materials)
      this.tables.push(table)
    }
    for (const use of uses) {
      const { part, target } = use
      if (target.draw !== undefined) continue
      const ownKey = `${key} ${part.material.vertexColors}`
      if (!this.materials.has(ownKey))
        this.materials.set(ownKey, isLeaf ? this.factory.createLeaves(use) : this.factory.extend(use))
      const draw = this.draws.push({ geometry: part.geometry, materials: this.materials.get(ownKey)!, pass }) - 1
      for (const other of uses) if (other.part.geometry === part.geometry) other.target.draw = draw
    }
  }
}
