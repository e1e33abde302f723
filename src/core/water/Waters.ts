import type { Rule, WaterSample } from '../description/types'
import { Banks } from '../earthworks/Banks'
import { BoxTree } from '../earthworks/BoxTree'
import type { Earthwork, Vertex } from '../ground/Earthwork'
import type { Coverage } from '../layers/Coverage'
import type { RuleTerm } from '../layers/rules'
import type { WaterPlan } from '../plan/EarthworksPlan'
import { EVERYWHERE, union, type Region } from '../region'
import { mix, saturate } from '../scalar'
import type { Site } from '../Site'
import { Lake } from './Lake'
import { Rivers } from './Rivers'
import { shoreTerm } from './shore'
import { FREEBOARD, LEAST_SHORE_SLOPE, rimWidth, type WaterBody } from './WaterBody'
import { WaterCover } from './WaterCover'

/** The sea, lakes and rivers of a landscape: how they shape the ground, and where their water stands. */
export class Waters implements Earthwork {
  /** It is −Infinity if there is no sea. */
  readonly seaLevel: number
  readonly rivers: Rivers
  /** The results of `findNear`. Each query overwrites them, so that it allocates nothing. */
  readonly found: WaterBody[] = []
  /** Hides the plants that live on land. */
  readonly cover: Coverage = new WaterCover(this)
  private readonly lakes: BoxTree<Lake>
  private readonly rim: number
  private readonly banks = new Banks()

  constructor(readonly plan: WaterPlan) {
    const { seed, cell } = plan
    this.seaLevel = plan.sea?.level ?? -Infinity
    this.rim = rimWidth(cell)
    this.lakes = new BoxTree(plan.lakes.map((lake) => new Lake(lake, seed, cell)))
    this.rivers = new Rivers(plan.rivers, seed, cell)
  }

  /** There is no water outside. */
  get bounds(): Region {
    return this.plan.sea ? EVERYWHERE : union(this.lakes.bounds, this.rivers.lines.tree.bounds)
  }

  /** Samples the lakes and the rivers whose rims are within `reach` metres, and returns how many are in `found`. */
  findNear(x: number, z: number, reach: number, withBanks = false): number {
    const { lakes, rivers, found } = this
    let count = 0
    for (let index = 0, total = lakes.findNear(x, z, reach, withBanks); index < total; index++)
      if (lakes.found[index].sample(x, z, reach, withBanks)) found[count++] = lakes.found[index]
    if (rivers.sample(x, z, reach, withBanks)) found[count++] = rivers
    return count
  }

  /** Metres beyond a body's shoreline to which its water may reach, since the ground's triangles only approximate it. */
  overlapOf({ digs }: WaterBody): number {
    return digs ? this.plan.cell : 0
  }

  /** Returns the level of the water that would cover low ground at a point, or −Infinity. */
  levelAt(x: number, z: number): number {
    let level = this.seaLevel
    for (let index = this.findNear(x, z, 0) - 1; index >= 0; index--) {
      const body = this.found[index]
      if (body.edge <= this.overlapOf(body)) level = Math.max(level, body.level)
    }
    return level
  }

  /** `ground` is the height of the ground at the point, if there is any. */
  waterAt(x: number, z: number, ground: number | undefined): WaterSample | undefined {
    const level = ground === undefined ? this.seaLevel : this.levelAt(x, z)
    const depth = level - (ground ?? -Infinity)
    if (!(depth > 0 && Number.isFinite(x + z))) return undefined
    const { rivers } = this
    const isFlowing = ground !== undefined && rivers.sample(x, z, 0, false)
    return { level: level + 0, depth, flow: isFlowing ? [rivers.flowX + 0, rivers.flowZ + 0] : [0, 0] }
  }

  /** Returns the metres by which a site lies above the water near it. It is infinite if no rim is within `reach`. */
  shoreAt({ x, y, z }: Site, reach: number): number {
    let least = y - this.seaLevel
    for (let index = this.findNear(x, z, reach) - 1; index >= 0; index--) {
      const { level, outside } = this.found[index]
      // Ground outside the rim is dry even if it is below the water, so it counts as higher the further out or down it
      // lies.
      const behind = outside > 0 ? Math.max(LEAST_SHORE_SLOPE * outside, (level - y) / LEAST_SHORE_SLOPE) : -Infinity
      least = Math.min(least, Math.max(y - level, behind))
    }
    return least
  }

  shoreTerm(rule: Rule): RuleTerm {
    return shoreTerm(rule, this)
  }

  shape(vertex: Vertex): void {
    const { banks } = this
    const ground = vertex.height
    let bed = Infinity
    let rim = -Infinity
    let level = -Infinity
    banks.clear()
    for (let index = this.findNear(vertex.x, vertex.z, 0, true) - 1; index >= 0; index--) {
      const body = this.found[index]
      const { edge, outside } = body
      if (!body.digs) continue
      level = Math.max(level, body.level)
      if (edge < 0) bed = Math.min(bed, body.level - body.depth)
      else if (outside <= 0) rim = Math.max(rim, this.rimHeight(body.level, edge, ground))
      else {
        const foot = mix(body.level, body.bankLevel, saturate(outside / this.rim))
        banks.add(this.rimHeight(foot, edge, ground), outside, body.bankShare, outside)
      }
    }
    if (level === -Infinity) return
    if (bed < Infinity || rim > -Infinity) {
      vertex.height = bed < Infinity ? bed : rim
      vertex.firmness = 1
    } else if (banks.share < 1) banks.shape(vertex, banks.target)
    // Water at the level of the sea needs nothing to hold it, so a river's mouth builds no walls on the sea's bed.
    if (vertex.height > ground)
      vertex.height = mix(ground, vertex.height, saturate((level - this.seaLevel) / FREEBOARD))
  }

  signature(region: Region): string {
    const sea = this.plan.sea ? `sea ${this.plan.sea.index} ${this.seaLevel};` : ''
    const lakes = this.lakes.within(region).map(({ hash }) => `${hash};`)
    return sea + lakes.sort().join('') + this.rivers.lines.signature(region)
  }

  /** Whether a lake or a river, or its bank, reaches the region. */
  touches(region: Region): boolean {
    return this.lakes.within(region).length > 0 || this.rivers.lines.tree.within(region).length > 0
  }

  /** The rim rises out of the water, and a little more steeply under high ground. */
  private rimHeight(level: number, edge: number, ground: number): number {
    const share = saturate(edge / this.rim)
    return level + FREEBOARD * share * (2 - share) + 0.15 * share * this.rim * saturate((ground - level - 0.5) / 2)
  }
}
