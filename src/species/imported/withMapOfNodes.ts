import type { Material, Texture } from 'three'
import { memoize } from '../../core/memoize'

/** What is read here of three's nodes, whose classes `sward` must not import. */
interface Node {
  isTextureNode?: boolean
  value?: Texture
  uvNode?: { getAttributeName?(): string } | null
  getChildren(): Iterable<Node>
}

/** Returns the textures that a node reads at the mesh's own UVs. */
function texturesIn(root: Node): Texture[] {
  const nodes = new Set([root])
  for (const node of nodes) for (const child of node.getChildren()) nodes.add(child)
  const reads = [...nodes].filter(
    ({ isTextureNode, uvNode }) => isTextureNode && (!uvNode || uvNode.getAttributeName?.() === 'uv'),
  )
  return [...new Set(reads.map(({ value }) => value!))]
}

const withMap = memoize((material: Material): Material =>
  Object.create(material, { map: { writable: true, enumerable: true } }),
)

/**
 * If a material takes its colour and its alpha from one texture in its `colorNode`, returns one that inherits all from it
 * and has that texture as its `map`. The node still gives the colour, and the map lets its cut-outs be measured.
 */
export function withMapOfNodes(material: Material): Material {
  const { colorNode, opacityNode, map } = material as { colorNode?: Node; opacityNode?: Node; map?: Texture }
  const textures = colorNode && !opacityNode && !map ? texturesIn(colorNode) : []
  return textures.length === 1 ? Object.assign(withMap(material), { map: textures[0] }) : material
}
