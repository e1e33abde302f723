import { Object3D } from 'three'
import type { RenderContext } from '../../engine/RenderContext'
import type { DrawCost, DrawStats, Renderer } from '../../engine/Feature'
import { Revisions } from '../../engine/view/Revisions'
import type { CullingFrustum } from '../../engine/view/CullingFrustum'
import { BladePool } from './BladePool'
import { GrassBatch, type Member } from './GrassBatch'
import { styleOf } from './GrassStyle'

/** Each takes 25 of the 256 uniform vectors that every GPU has, and lights need their share. */
const MOST_IN_A_BATCH = 5

/** All the grass of a terrain: one pool of blades, and a batch for each style that draws from it. */
export class GrassRenderer implements Renderer {
  readonly object = new Object3D()
  private readonly pool: BladePool
  private batches = new Map<string, GrassBatch>()
  private list: GrassBatch[] = []
  private members: Member[] = []
  private readonly stored = new Revisions()
  private poolRevision = 0

  constructor(private readonly field: RenderContext) {
    this.pool = new BladePool(field.renderer)
  }

  setMembers(members: Member[]): void {
    const groups: { style: ReturnType<typeof styleOf>; members: Member[] }[] = []
    for (const member of members) {
      const style = styleOf(member.look)
      const group = groups.find((known) => known.style.key === style.key && known.members.length < MOST_IN_A_BATCH)
      if (group) group.members.push(member)
      else groups.push({ style, members: [member] })
    }
    const previous = this.batches
    this.batches = new Map()
    for (const { style, members: sharing } of groups) {
      let key = [style.key, sharing.length, this.field.uniforms.overdrawStep.value > 0].join()
      while (this.batches.has(key)) key += '+'
      const batch = previous.get(key) ?? new GrassBatch(style, sharing.length, this.pool, this.field)
      previous.delete(key)
      batch.setMembers(sharing)
      this.batches.set(key, batch)
      if (!batch.object.parent) this.object.add(batch.object)
    }
    for (const batch of previous.values()) batch.dispose()
    this.list = [...this.batches.values()]
    this.members = members
    this.stored.reset()
  }

  prepare(sight: CullingFrustum): void {
    let revision = 0
    for (const { tree } of this.members) revision += tree.residentRevision
    if (this.stored.haveChanged(revision)) {
      this.pool.sync(new Set(this.members.flatMap(({ tree }) => [...tree.resident])))
      this.field.define('EXTRAS', this.pool.hasExtras)
      this.poolRevision++
    }
    for (const batch of this.list) batch.prepare(sight, this.poolRevision)
  }

  addCost(name: string, cost: DrawCost): void {
    for (const batch of this.list) batch.addCost(name, cost)
  }

  addStats(stats: DrawStats): void {
    stats.plantsStored += this.pool.stored
    stats.bytes += this.pool.bytes
    for (const batch of this.list) batch.addStats(stats)
  }

  dispose(): void {
    this.setMembers([])
    this.pool.dispose()
  }
}
