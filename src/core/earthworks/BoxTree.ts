import { NOWHERE, type Region } from '../region'

/** A rectangle around the bed of an earthwork, with the metres that its bank reaches beyond that. */
export interface Box extends Region {
  bank: number
}

/** A node with no more items than this is searched from end to end. */
const LEAF_ITEMS = 8

interface BoxNode<Item> extends Box {
  items: Item[]
  children: BoxNode<Item>[] | undefined
}

function createNode<Item extends Box>(items: Item[]): BoxNode<Item> {
  let { minX, minZ, maxX, maxZ } = NOWHERE
  let bank = 0
  for (const item of items) {
    minX = Math.min(minX, item.minX)
    minZ = Math.min(minZ, item.minZ)
    maxX = Math.max(maxX, item.maxX)
    maxZ = Math.max(maxZ, item.maxZ)
    bank = Math.max(bank, item.bank)
  }
  return { minX, minZ, maxX, maxZ, bank, items, children: undefined }
}

function split<Item extends Box>({ minX, minZ, maxX, maxZ, items }: BoxNode<Item>): BoxNode<Item>[] {
  const isWide = maxX - minX > maxZ - minZ
  const sorted = [...items].sort((a, b) => (isWide ? a.minX - b.minX : a.minZ - b.minZ))
  const half = sorted.length >> 1
  return [createNode(sorted.slice(0, half)), createNode(sorted.slice(half))]
}

/** A bounding volume hierarchy on the map. A node is split when a query first enters it. */
export class BoxTree<Item extends Box> {
  /** The results of the last query, which overwrites them so that it allocates nothing. */
  readonly found: Item[] = []
  private readonly root: BoxNode<Item>
  private readonly query = { minX: 0.5, minZ: 0.5, maxX: 0.5, maxZ: 0.5 }
  private withBanks = false
  private count = 0

  constructor(items: Item[]) {
    this.root = createNode(items)
  }

  /** A region that holds every item, without its bank. */
  get bounds(): Region {
    return this.root
  }

  /** Writes the items within `reach` metres of a point to `found`, and returns their number. */
  findNear(x: number, z: number, reach: number, withBanks: boolean): number {
    const { query } = this
    query.minX = x - reach
    query.minZ = z - reach
    query.maxX = x + reach
    query.maxZ = z + reach
    return this.search(withBanks)
  }

  /** Returns the items whose banks reach the region. */
  within({ minX, minZ, maxX, maxZ }: Region): Item[] {
    Object.assign(this.query, { minX, minZ, maxX, maxZ })
    return this.found.slice(0, this.search(true))
  }

  private search(withBanks: boolean): number {
    this.withBanks = withBanks
    this.count = 0
    this.visit(this.root)
    return this.count
  }

  private visit(node: BoxNode<Item>): void {
    if (!this.meets(node)) return
    if (node.items.length > LEAF_ITEMS) for (const child of (node.children ??= split(node))) this.visit(child)
    else for (const item of node.items) if (this.meets(item)) this.found[this.count++] = item
  }

  private meets({ minX, minZ, maxX, maxZ, bank }: Box): boolean {
    const { query } = this
    const gap = this.withBanks ? bank : 0
    return minX - gap <= query.maxX && maxX + gap >= query.minX && minZ - gap <= query.maxZ && maxZ + gap >= query.minZ
  }
}
