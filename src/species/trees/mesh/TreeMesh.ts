import { BufferGeometry, Float32BufferAttribute, type Vector3 } from 'three'
import { saturate } from '../../../core/scalar'
import type { TreeSize } from '../../../core/species'
import type { Rgb } from '../../toolkit/paint'
import { stitchRows } from '../../toolkit/sheets'

export interface TreeVertex {
  position: Vector3
  /** It need not be normalised. */
  normal: Vector3
  uv: readonly [number, number]
  /** Linear; multiplies the texture. */
  color: Rgb
  /** Metres along the wood from the trunk. */
  path: number
  phase: number
  /** 0 for wood, or the random number of the leaf card. */
  leaf: number
}

/** Collects the wood and the leaves of one level of detail into one geometry. */
export class TreeMesh {
  private readonly indices: number[] = []
  private readonly positions: number[] = []
  private readonly normals: number[] = []
  private readonly uvs: number[] = []
  private readonly colors: number[] = []
  private readonly weights: number[] = []

  /** A dead tree has no leaves to tell from its wood and does not sway, so its `bendWeight` is a single 0. */
  constructor(
    private readonly size: TreeSize,
    private readonly isAlive: boolean,
  ) {}

  get triangles(): number {
    return this.indices.length / 3
  }

  /** Adds a surface as rows of vertices. Rows may differ in length, so a row of one makes a point. */
  addRows(rows: TreeVertex[][]): void {
    rows.forEach((row, index) => {
      if (index > 0) stitchRows(this.indices, this.positions.length / 3, rows[index - 1].length - 1, row.length - 1)
      for (const vertex of row) this.addVertex(vertex)
    })
  }

  toGeometry(): BufferGeometry {
    return new BufferGeometry()
      .setIndex(this.indices)
      .setAttribute('position', new Float32BufferAttribute(this.positions, 3))
      .setAttribute('normal', new Float32BufferAttribute(this.normals, 3))
      .setAttribute('uv', new Float32BufferAttribute(this.uvs, 2))
      .setAttribute('color', new Float32BufferAttribute(this.colors, 3))
      .setAttribute('bendWeight', new Float32BufferAttribute(this.weights, this.isAlive ? 4 : 1))
  }

  private addVertex({ position, normal, uv, color, path, phase, leaf }: TreeVertex): void {
    const [height, crownRadius] = this.size
    const length = normal.length()
    this.positions.push(position.x, position.y, position.z)
    this.normals.push(normal.x / length, normal.y / length, normal.z / length)
    this.uvs.push(uv[0], uv[1])
    this.colors.push(color[0], color[1], color[2])
    if (!this.isAlive) this.weights.push(0)
    else this.weights.push(saturate(position.y / height) ** 2, saturate(path / (1.3 * crownRadius)) ** 1.5, leaf, phase)
  }
}
