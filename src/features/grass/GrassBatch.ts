import { Object3D } from 'three'
import type { BladeTile } from '../../streaming/jobs/buildBlades'
import type { PlantTree } from '../../streaming/PlantTree'
import type { Planes } from '../../streaming/Viewpoint'
import type { RenderContext } from '../../engine/RenderContext'
import { createGrassMaterials, type GrassMaterials } from './glsl/grassMaterials'
import { AFTER_THE_OPAQUE, type DrawCost, type DrawStats } from '../../engine/Feature'
import { Revisions } from '../../engine/view/Revisions'
import type { CullingFrustum } from '../../engine/view/CullingFrustum'
import { SortThreshold } from '../../engine/view/SortThreshold'
import { BackToFront } from './BackToFront'
import type { BladePool } from './BladePool'
import { BlockList } from './BlockList'
import { ChunkMesh } from './ChunkMesh'
import { GRASS_FLOATS, type GrassLook } from './GrassLook'
import type { GrassStyle } from './GrassStyle'

export interface Member {
  tree: PlantTree<BladeTile>
  look: GrassLook
}

/** Draws the grasses of one style together: one call for each form, however many tiles and layers there are. */
export class GrassBatch {
  readonly object = new Object3D()
  private members: Member[] = []
  private readonly values: Float32Array
  private readonly meshes: ChunkMesh[]
  private readonly shadowMesh: ChunkMesh | undefined
  private readonly materials: GrassMaterials
  private readonly blocks: BlockList
  private isLast = false
  private readonly listed = new Revisions()
  private readonly slack = new SortThreshold()
  private readonly backToFront = new BackToFront()
  /** For each layer: the plants and the triangles that it draws. */
  private readonly costs: Float64Array

  constructor(
    private readonly style: GrassStyle,
    layers: number,
    private readonly pool: BladePool,
    private readonly field: RenderContext,
  ) {
    const { pass, forms, plainForm } = style
    this.values = new Float32Array(layers * GRASS_FLOATS)
    this.costs = new Float64Array(2 * layers)
    this.blocks = new BlockList(field, pass.alphaBlend)
    const { near, far, shadow } = (this.materials = createGrassMaterials(style, this.values, pool, field))
    this.meshes = pass.alphaBlend
      ? [new ChunkMesh(plainForm, near, 1)]
      : forms.map((form) => new ChunkMesh(form, form === forms.at(-1) ? far : near))
    this.setOrder(false)
    for (const mesh of this.meshes) {
      // Variance shadow maps draw every receiver too.
      mesh.onBeforeShadow = () => (mesh.geometry.instanceCount = 0)
      mesh.onAfterShadow = () => (mesh.geometry.instanceCount = mesh.chunks)
    }
    if (pass.castShadow) {
      const mesh = (this.shadowMesh = new ChunkMesh(plainForm, near))
      mesh.castShadow = true
      mesh.onBeforeShadow = () => (mesh.geometry.instanceCount = mesh.chunks)
      mesh.onBeforeRender = () => (mesh.geometry.instanceCount = 0)
    }
    for (const mesh of this.allMeshes) {
      mesh.receiveShadow = pass.receiveShadow
      mesh.customDepthMaterial = mesh.customDistanceMaterial = shadow
      this.object.add(mesh)
    }
  }

  private get allMeshes(): ChunkMesh[] {
    return this.meshes.concat(this.shadowMesh ?? [])
  }

  setMembers(members: Member[]): void {
    this.members = members
    this.listed.reset()
  }

  prepare(sight: CullingFrustum, poolRevision: number): void {
    const { field, members, slack } = this
    const { alphaBlend } = this.style.pass
    let tiles = poolRevision
    for (const { tree } of members) tiles += tree.drawnRevision
    if (this.style.sheet && field.drawsCutOutsLast !== this.isLast) this.setOrder(field.drawsCutOutsLast)
    if (alphaBlend) slack.update(field.view, sight)
    const seen = alphaBlend ? slack.revision : sight.revision + field.view.revision
    if (this.listed.haveChanged(tiles, seen, field.ground.revision, field.anchorRevision)) this.list(sight)
  }

  addCost(name: string, cost: DrawCost): void {
    this.members.forEach(({ tree }, layer) => {
      if (tree.name !== name) return
      cost.plants += this.costs[2 * layer]
      cost.triangles += this.costs[2 * layer + 1]
    })
  }

  addStats(stats: DrawStats): void {
    for (let at = 0; at < this.costs.length; at += 2) stats.plants += this.costs[at]
    stats.bytes += this.shadowMesh?.bytes ?? 0
    for (const mesh of this.meshes) {
      stats.triangles += mesh.triangles
      stats.drawCalls += Number(mesh.visible)
      stats.bytes += mesh.bytes
    }
  }

  dispose(): void {
    this.object.removeFromParent()
    for (const material of new Set(Object.values(this.materials))) material.dispose()
    for (const mesh of this.allMeshes) mesh.geometry.dispose()
  }

  private setOrder(isLast: boolean): void {
    const { pass, features, sheet } = this.style
    const { meshes } = this
    this.isLast = isLast
    for (let index = 0; index < meshes.length; index++) {
      // Blended cards lie behind the blades that they follow.
      if (pass.alphaBlend) meshes[index].renderOrder = features.handsOver && sheet ? -0.01 : 0
      // Nearest first and, if they may be, before the ground, most of which they hide.
      else meshes[index].renderOrder = (isLast ? AFTER_THE_OPAQUE : 0) + (index - meshes.length) / 100
    }
  }

  private list(sight: CullingFrustum): void {
    const { field, members } = this
    const { alphaBlend } = this.style.pass
    this.object.position.copy(field.anchor)
    for (let layer = 0; layer < members.length; layer++) {
      members[layer].look.follow(field.anchor)
      this.values.set(members[layer].look.values, layer * GRASS_FLOATS)
    }
    this.listBlocks(sight.planes)
    for (const mesh of this.meshes) mesh.chunks = 0
    this.costs.fill(0)
    for (let place = 0; place < this.blocks.length; place++) {
      const run = this.blocks.at(place)
      const mesh = this.meshes[Math.max(0, this.meshes.length - 1 - run.detail)]
      this.costs[2 * run.layer] += run.count
      this.costs[2 * run.layer + 1] += (run.count * mesh.form.indices.length) / 3
      if (!alphaBlend) mesh.addRun(run, 0, run.count, field.anchor)
    }
    if (alphaBlend) this.backToFront.fill(this.meshes[0], this.blocks, field)
    for (const mesh of this.meshes) mesh.finish()

    if (!this.shadowMesh) return
    this.shadowMesh.chunks = 0
    this.listBlocks(undefined)
    for (let place = 0; place < this.blocks.length; place++)
      this.shadowMesh.addRun(this.blocks.at(place), 0, this.blocks.at(place).count, field.anchor)
    this.shadowMesh.finish()
  }

  private listBlocks(planes: Planes | undefined): void {
    const { blocks, members, pool } = this
    blocks.clear()
    for (let layer = 0; layer < members.length; layer++) {
      const { tree, look } = members[layer]
      for (const tile of tree.drawn) {
        const slot = pool.slots.get(tile)
        if (!slot) continue
        slot.snapTo(this.field.ground)
        blocks.addTile(slot, look, layer, planes)
      }
    }
    blocks.sort()
  }
}
