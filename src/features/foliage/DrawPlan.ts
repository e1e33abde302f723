import { Color, Uniform, type MeshStandardMaterial, type Object3D, type Texture } from 'three'
import type { RenderContext } from '../../engine/RenderContext'
import { Batch } from './Batch'
import type { FoliagePlantLayer } from './FoliagePlantLayer'
import {
  createLeafMaterials,
  cutoffOf,
  extendedMaterialKey,
  extendMaterial,
  isTwoSided,
  type Finish,
  type PlantMaterials,
} from './glsl/plantMaterials'
import { LeafMaterialWatch } from './LeafMaterialWatch'
import { cornerCount, ShapeTable } from './ShapeTable'

/** Larger shapes are cheaper in a draw of their own, with their vertices shared. */
const MOST_PULLED_CORNERS = 3 * 64

/** Where the instances of one part of a plant go. */
export interface Target {
  batch: Batch
  /** Its vertices in a shape table, if the batch has one. */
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
  if (!isLeaf) return JSON.stringify([extendedMaterialKey(use), model.translucency, pass])
  const { map, alphaMap } = source as MeshStandardMaterial
  const look = [map?.uuid, alphaMap?.uuid, cutoffOf(source), isTwoSided(use)]
  return JSON.stringify([look, pass.lighting === 'dynamic' && model.translucency, { ...pass, doubleSided: 0 }])
}

/** Decides which draws a terrain's foliage needs. Parts that share a texture and a pass share one. */
export class DrawPlan {
  /** By plant, variant and level. */
  readonly targets = new Map<FoliagePlantLayer, Target[][][]>()
  readonly batches: Batch[] = []
  readonly watches: LeafMaterialWatch[] = []
  private readonly materials = new Map<string, PlantMaterials>()
  private readonly tables: ShapeTable[] = []

  constructor(
    plots: FoliagePlantLayer[],
    private readonly field: RenderContext,
    private readonly parent: Object3D,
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
    for (const [key, uses] of groups) this.assignBatches(key, uses)
  }

  dispose(): void {
    for (const batch of this.batches) batch.dispose()
    for (const { texture } of this.tables) texture.dispose()
    // After the frame: while they hold their programs, their successors need no compile.
    const materials = [...this.materials.values()].flatMap((set) => Object.values(set))
    queueMicrotask(() => materials.forEach((material) => material.dispose()))
  }

  /** Soft, distant leaves look the same lit per vertex. Near ones show their shadows' edges, and users' materials are theirs. */
  private isLitPerVertex({ pass, model, props }: FoliagePlantLayer, level: number): boolean {
    if (pass.lighting !== 'dynamic' || this.field.uniforms.overdrawStep.value > 0) return true
    return model!.volumeNormals && (level > 0 || props.shape !== undefined)
  }

  private assignBatches(key: string, uses: Use[]): void {
    const { pass, isLeaf } = uses[0]
    const small = uses.filter(({ target }) => isLeaf && (pass.alphaBlend || target.corners <= MOST_PULLED_CORNERS))
    const pulled = pass.alphaBlend || new Set(small.map(({ model }) => model)).size > 1 ? small : []
    if (pulled.length > 0) {
      const table = new ShapeTable(pulled.map(({ part }) => part))
      const materials = createLeafMaterials(pulled[0], this.field, new Uniform<Texture | null>(table.texture))
      const batch = new Batch(table.geometry, materials, pass, this.parent)
      for (const { part, target } of pulled) Object.assign(target, { batch, first: table.firsts.get(part.geometry) })
      this.materials.set(`${key} pulled`, materials)
      this.tables.push(table)
      this.batches.push(batch)
    }
    for (const use of uses) {
      const { part, target } = use
      if (target.batch) continue
      const ownKey = `${key} ${part.material.vertexColors}`
      if (!this.materials.has(ownKey))
        this.materials.set(ownKey, (isLeaf ? createLeafMaterials : extendMaterial)(use, this.field))
      const batch = new Batch(part.geometry, this.materials.get(ownKey)!, pass, this.parent)
      for (const other of uses) if (other.part.geometry === part.geometry) other.target.batch = batch
      this.batches.push(batch)
    }
  }
}
