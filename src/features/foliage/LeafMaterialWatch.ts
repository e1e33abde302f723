import type { Color, Material, MeshStandardMaterial } from 'three'

/** A change of one of these properties changes the draws or the shaders of vertex-lit leaves. */
const STRUCTURE = ['map', 'alphaMap', 'transparent', 'side', 'vertexColors', 'visible'] as const

/** Polls a material for changes. Vertex-lit leaves copy its values and do not inherit from it. */
export class LeafMaterialWatch {
  private readonly source: MeshStandardMaterial
  private readonly structure: unknown[]
  /** It is compared by itself, because reading a fraction through a computed key allocates. */
  private readonly alphaTest: number
  /** The material's colour at the last `refresh`. */
  readonly color: Color

  constructor(
    source: Material,
    color: Color,
    private readonly needsOwnLighting: () => boolean,
  ) {
    this.source = source as MeshStandardMaterial
    this.structure = STRUCTURE.map((name) => this.source[name])
    this.alphaTest = source.alphaTest
    this.color = color
    this.refresh()
  }

  /** Whether the draws must be planned again. */
  get isOutdated(): boolean {
    for (let at = 0; at < STRUCTURE.length; at++) if (this.source[STRUCTURE[at]] !== this.structure[at]) return true
    return this.source.alphaTest !== this.alphaTest || this.needsOwnLighting()
  }

  /** Brings the texture's transform and the colour up to date. Returns whether the colour changed. */
  refresh(): boolean {
    const { color, map, alphaMap } = this.source
    const picture = map ?? alphaMap
    if (picture?.matrixAutoUpdate) picture.updateMatrix()
    if (this.color.equals(color)) return false
    this.color.copy(color)
    return true
  }
}
