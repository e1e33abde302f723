import { BufferAttribute, Color, MathUtils, PlaneGeometry, SphereGeometry, Vector3, type BufferGeometry } from 'three'
import { ImprovedNoise } from 'three/addons/math/ImprovedNoise.js'
import { mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js'

const perlin = new ImprovedNoise()
const DARK_STONE = new Color('#6c6a68')
const LIGHT_STONE = new Color('#d6d0c4')

function roughness({ x, y, z }: Vector3, metres: number): number {
  const octave = (step: number) =>
    perlin.noise((x * step) / metres + 9, (y * step) / metres + 5, (z * step) / metres + 3) / step
  return octave(1) + octave(2.1) + octave(4.3)
}

/** 0..1: beds that each jut out over the one below. */
function ledges(vertex: Vector3): number {
  const bed = MathUtils.euclideanModulo(1.1 * vertex.y + 0.15 * vertex.z + roughness(vertex, 4), 1)
  return Math.min(bed / 0.8, (1 - bed) / 0.2)
}

/** Moves every vertex, then welds the seams and colours the result as layered stone. */
function sculpt(shape: BufferGeometry, move: (vertex: Vector3) => void): BufferGeometry {
  const vertex = new Vector3()
  const { position } = shape.deleteAttribute('normal').attributes
  const colors = new BufferAttribute(new Float32Array(position.count * 3), 3)
  for (let index = 0; index < position.count; index++) {
    move(vertex.fromBufferAttribute(position, index))
    position.setXYZ(index, vertex.x, vertex.y, vertex.z)
    const stratum = 0.5 + 0.22 * Math.sin(vertex.y * 5 + 4 * roughness(vertex, 4)) + 0.5 * roughness(vertex, 0.9)
    DARK_STONE.clone()
      .lerp(LIGHT_STONE, MathUtils.clamp(stratum, 0, 1))
      .toArray(colors.array, index * 3)
  }
  const welded = mergeVertices(shape.setAttribute('color', colors))
  welded.computeVertexNormals()
  return welded
}

/** A tunnel along Z that faces inward, with a flattened floor near y = 0 and a mouth at −Z. */
export function caveShape(): BufferGeometry {
  return sculpt(new PlaneGeometry(2 * Math.PI, 26, 150, 120), (vertex) => {
    const { x: angle, y: along } = vertex
    // The seam lies along the floor, under the grass.
    const [across, up] = [-Math.sin(angle), Math.cos(angle)]
    vertex.set(across * 5.2 + Math.sin(along / 5), 1.5 + up * (up > 0 ? 3.6 : 2.6), -along)
    const bulge = 1.2 * roughness(vertex, 3.4) + 0.35 * ledges(vertex) + 0.3 * Math.abs(roughness(vertex, 1.1))
    vertex.x += across * bulge
    vertex.y = Math.max(vertex.y + up * bulge, 0.25 * roughness(vertex, 5))
  })
}

/** A gently rolling top over a craggy root. */
export function islandShape(): BufferGeometry {
  return sculpt(new SphereGeometry(1, 128, 72), (vertex) => {
    const { y } = vertex
    const radius = (6 + 1.6 * roughness(vertex, 0.9)) * (y > 0 ? 1 : 1 + 0.62 * y)
    const height = y > 0 ? y * (0.9 + 0.9 * roughness(vertex, 1.1)) : y * (5.5 + 2.6 * roughness(vertex, 0.4))
    vertex.set(vertex.x * radius, height, vertex.z * radius)
    const jut = y < 0 ? 1 - 0.08 * ledges(vertex) * Math.min(-8 * y, 1) : 1
    vertex.multiply({ x: jut, y: 1, z: jut })
  })
}
