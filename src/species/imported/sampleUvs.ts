import { Triangle, Vector2, type BufferAttribute, type BufferGeometry, type Texture } from 'three'

/** Steps of the R2 sequence, which spreads points evenly over a square. */
const STEPS = [0.7548776662, 0.569840291]

function areasOf({ index, attributes }: BufferGeometry): number[] {
  const triangle = new Triangle()
  return Array.from({ length: index!.count / 3 }, (_, face) => {
    const [a, b, c] = index!.array.subarray(face * 3, face * 3 + 3)
    return triangle.setFromAttributeAndIndices(attributes.position, a, b, c).getArea()
  })
}

function uvAt({ index, attributes }: BufferGeometry, face: number, weights: number[], texture: Texture): Vector2 {
  const uvs = attributes[`uv${texture.channel || ''}`] as BufferAttribute | undefined
  const uv = new Vector2()
  for (let corner = 0; uvs && corner < 3; corner++)
    uv.addScaledVector(new Vector2().fromBufferAttribute(uvs, index!.getX(face * 3 + corner)), weights[corner])
  return uv.applyMatrix3(texture.matrix)
}

/**
 * Spreads points evenly over indexed geometries, and returns each point's UV in each texture. Sampling at these UVs
 * measures only the part of an atlas that the model uses.
 */
export function sampleUvs(geometries: BufferGeometry[], textures: (Texture | null)[], count: number): Float32Array {
  for (const texture of textures) if (texture?.matrixAutoUpdate) texture.updateMatrix()
  const areas = geometries.map(areasOf)
  const areaPerPoint = areas.flat().reduce((sum, area) => sum + area, 0) / count
  const values = new Float32Array(count * textures.length * 2)
  let point = 0
  let passed = 0
  geometries.forEach((geometry, index) =>
    areas[index].forEach((area, face) => {
      for (passed += area; point < count && (point + 0.5) * areaPerPoint < passed; point++) {
        const [u, v] = STEPS.map((step) => (0.5 + point * step) % 1)
        const weights = u + v > 1 ? [u + v - 1, 1 - u, 1 - v] : [1 - u - v, u, v]
        textures.forEach((texture, at) => {
          if (texture) uvAt(geometry, face, weights, texture).toArray(values, (point * textures.length + at) * 2)
        })
      }
    }),
  )
  return values
}
