import { Color, type BufferGeometry, type MeshStandardMaterial } from 'three'
import type { MaterialOptions } from '../../engine/plants/MaterialOptions'
import {
  cutoffOf,
  isTwoSided,
  userMaterialOf,
  type PartMaterialInput,
  type FoliageMaterials,
  type PlantMaterials,
} from './FoliageMaterials'
import type { PlantPart } from '../../species/PlantModel'
import type { FarLevels } from './FarLevels'
import type { FoliagePlantLayer } from './FoliagePlantLayer'
import { LeafMaterialWatch } from './LeafMaterialWatch'
import { cornerCount, ShapeTable } from './ShapeTable'

/** A shape with more vertices than this is cheaper in an indexed draw of its own than in a `ShapeTable`. */
const MAX_PULLED_CORNERS = 3 * 64
/** An instance holds its first vertex in a float, together with its variant, which leaves room for this many. */
const MAX_TABLE_CORNERS = 2 ** 17

/** One instanced draw. Each camera has its own instances for it. */
export interface Draw {
  geometry: BufferGeometry
  materials: PlantMaterials
  materialOptions: MaterialOptions
  /** It is set if the draw is a tree's. */
  far: FarLevels | undefined
  /** Whether it is drawn only into shadow maps. */
  isCaster: boolean
}

/** Where the instances of one part of a plant go. */
export interface DrawTarget {
  /** Its index in the plan's draws. */
  draw: number
  /** The first of its vertices in the draw's `ShapeTable`, if the draw has one. */
  first: number
  corners: number
  /** The vertices that one instance draws. A longer shape takes several. */
  cornersPerInstance: number
  /** The material's colour, which vertex-lit leaves get through their instances. It is white for other parts. */
  color: Color
  /** Bark takes no tint. */
  isWood: boolean
}

interface PlannedPart extends PartMaterialInput {
  layer: FoliagePlantLayer
  level: number
  isLeaf: boolean
  isCaster: boolean
  target: DrawTarget
}

function materialKey(planned: PlannedPart): string {
  const { source, model, materialOptions, isLeaf } = planned
  if (!isLeaf)
    return JSON.stringify([
      userMaterialOf(planned)?.keyFor(planned.part) ?? source.uuid,
      model.translucency,
      materialOptions,
    ])
  const { map, alphaMap } = source as MeshStandardMaterial
  const look = [map?.uuid, alphaMap?.uuid, cutoffOf(source), isTwoSided(planned)]
  return JSON.stringify([
    look,
    materialOptions.lighting === 'dynamic' && model.translucency,
    { ...materialOptions, doubleSided: 0 },
  ])
}

/** Returns those of the parts with one material that should share a draw, by reading their vertices from a table. */
function partsToPull(parts: PlannedPart[]): PlannedPart[] {
  const { materialOptions, isLeaf, layer } = parts[0]
  if (!isLeaf) return []
  if (materialOptions.alphaBlend) return parts
  if (layer.far) {
    // Reading from a table shades each vertex once for each of its triangles, which only saved draws can make up for.
    const coarse = layer.model!.variants.length > 1 ? parts.filter(({ level }) => level > 0) : []
    return coarse.reduce((sum, { target }) => sum + target.corners, 0) < MAX_TABLE_CORNERS ? coarse : []
  }
  const small = parts.filter(({ target }) => target.corners <= MAX_PULLED_CORNERS)
  return new Set(small.map(({ model }) => model)).size > 1 ? small : []
}

/** Decides which draws a terrain's foliage needs. Parts with the same texture and material options share one. */
export class DrawPlan {
  /** The targets of each plant, by variant, level of detail and part. A tree's last level is its shadow caster. */
  readonly targets = new Map<FoliagePlantLayer, DrawTarget[][][]>()
  readonly draws: Draw[] = []
  readonly watches: LeafMaterialWatch[] = []
  private readonly materials = new Map<string, PlantMaterials>()
  private readonly tables: ShapeTable[] = []

  constructor(
    layers: FoliagePlantLayer[],
    private readonly factory: FoliageMaterials,
    private readonly showsOverdraw: boolean,
  ) {
    const groups = new Map<string, PlannedPart[]>()
    for (const layer of layers) {
      const { materialOptions: options, model, far } = layer as FoliagePlantLayer & Pick<PartMaterialInput, 'model'>
      const variants = model.variants.map(({ levels }) => {
        // Blended plants can be sorted only within one draw, so they have a single level of detail.
        const drawn = options.alphaBlend ? [levels[Math.min(1, levels.length - 1)]] : levels
        return (far ? [...drawn, options.castShadow ? drawn.at(-1)! : []] : drawn).map((parts, level) => {
          const isCaster = level === drawn.length
          const materialOptions = far ? { ...options, castShadow: isCaster } : options
          return parts.flatMap((part) => {
            const corners = cornerCount(part.geometry)
            const isWood = part.isLeaves === false
            const target = { first: 0, corners, cornersPerInstance: corners, color: new Color(), isWood } as DrawTarget
            const isLeaf = this.isLitPerVertex(layer, part, level)
            const hasChanged = () => this.isLitPerVertex(layer, part, level) !== isLeaf
            if (isLeaf) this.watches.push(new LeafMaterialWatch(part.material, target.color, hasChanged))
            if (isLeaf && !part.material.visible) return []
            const planned = {
              layer,
              far,
              part,
              level,
              source: part.material,
              model,
              materialOptions,
              isLeaf,
              isCaster,
              target,
            }
            // A tree's draws are sorted and culled by its own size, so it shares them with no other plant.
            const key = materialKey(planned) + (far?.tree.id ?? '')
            groups.set(key, [...(groups.get(key) ?? []), planned])
            return target
          })
        })
      })
      this.targets.set(layer, variants)
    }
    for (const [key, plannedParts] of groups) this.assignDraws(key, plannedParts)
  }

  dispose(): void {
    for (const { texture } of this.tables) texture.dispose()
    for (const set of this.materials.values()) for (const material of Object.values(set)) material.dispose()
  }

  /**
   * Distant built-in leaves look the same when lit per vertex. Near ones need sharp shadow edges, and users' materials
   * keep their own lighting unless they are a tree's.
   */
  private isLitPerVertex(
    { materialOptions, model, props, far }: FoliagePlantLayer,
    part: PlantPart,
    level: number,
  ): boolean {
    if (materialOptions.lighting !== 'dynamic' || this.showsOverdraw) return true
    if (far && model!.userMaterials) return far.lightsPerVertex(part, level)
    return model!.volumeNormals && (level > 0 || props.shape !== undefined)
  }

  private assignDraws(key: string, plannedParts: PlannedPart[]): void {
    const { materialOptions, isLeaf, isCaster, layer } = plannedParts[0]
    const { far } = layer
    const settings = { materialOptions, far, isCaster }
    const pulled = partsToPull(plannedParts)
    if (pulled.length > 0) {
      const cornersPerInstance = far ? MAX_PULLED_CORNERS : MAX_TABLE_CORNERS
      const table = new ShapeTable(
        pulled.map(({ part }) => part),
        cornersPerInstance,
      )
      const materials = this.factory.createLeaves(pulled[0], table.texture)
      const draw = this.draws.push({ geometry: table.geometry, materials, ...settings }) - 1
      for (const { part, target } of pulled)
        Object.assign(target, { draw, cornersPerInstance, first: table.firsts.get(part.geometry) })
      this.materials.set(`${key} pulled`, materials)
      this.tables.push(table)
    }
    for (const planned of plannedParts) {
      const { part, target } = planned
      if (target.draw !== undefined) continue
      const ownKey = `${key} ${part.material.vertexColors}`
      if (!this.materials.has(ownKey))
        this.materials.set(ownKey, isLeaf ? this.factory.createLeaves(planned) : this.factory.extend(planned))
      const draw = this.draws.push({ geometry: part.geometry, materials: this.materials.get(ownKey)!, ...settings }) - 1
      for (const other of plannedParts) if (other.part.geometry === part.geometry) other.target.draw = draw
    }
  }
}
