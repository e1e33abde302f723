import {
  BufferGeometry,
  Float32BufferAttribute,
  Mesh,
  MeshStandardMaterial,
  Triangle,
  Vector3,
  type Vector4,
} from 'three'
import type { SurfaceGround } from '../../core/ground/SurfaceGround'
import { atSite } from '../../core/ground/SurfaceMesh'
import type { Planting } from '../../core/planting/Planting'
import { Site } from '../../core/Site'

/** About how many triangles large ones are cut into, in all, so that paths and edges show in the film. */
const TRIANGLES = 40_000
const OPACITY = 0.92
/** Between the shade among near blades and the colour of far ones. */
const BRIGHTNESS = 0.7

function buildFilm(ground: SurfaceGround, { field, population }: Planting): BufferGeometry {
  const { positions: corners } = ground.mesh
  const shape = new Triangle()
  const shapeOf = (triangle: number) => {
    shape.a.fromArray(corners, triangle * 9)
    shape.b.fromArray(corners, triangle * 9 + 3)
    shape.c.fromArray(corners, triangle * 9 + 6)
    return shape
  }
  const areas = Array.from({ length: corners.length / 9 }, (_, triangle) => shapeOf(triangle).getArea())
  const piece = areas.reduce((sum, area) => sum + area, 0) / TRIANGLES
  const [positions, normals, colors, indices]: number[][] = [[], [], [], []]
  const site = new Site()
  const normal = new Vector3()

  areas.forEach((area, triangle) => {
    const cuts = Math.max(1, Math.round(Math.sqrt(area / piece)))
    site.triangle = triangle
    // Mirrored meshes and caves are wound against their normals.
    const isReversed =
      shapeOf(triangle)
        .getNormal(normal)
        .dot(new Vector3().fromArray(ground.mesh.normals, triangle * 9)) < 0
    const face = (a: number, b: number, c: number) => {
      if (colors[a * 4 + 3] + colors[b * 4 + 3] + colors[c * 4 + 3] > 0)
        indices.push(a, isReversed ? c : b, isReversed ? b : c)
    }
    for (let row = 0; row <= cuts; row++) {
      for (let column = 0; column <= cuts - row; column++) {
        site.weightB = column / cuts
        site.weightC = row / cuts
        site.x = atSite(corners, site, 3, 0)
        site.y = site.noiseY = atSite(corners, site, 3, 1)
        site.z = atSite(corners, site, 3, 2)
        ground.settle(site)
        const vertex = positions.push(site.x, site.y, site.z) / 3 - 1
        normals.push(site.normalX, site.normalY, site.normalZ)
        colors.push(1, 1, 1, Math.min(1, 2 * population.at(site) * field.blurredAt(site, Math.sqrt(piece))))
        const below = vertex - (cuts - row + 2)
        if (row > 0) face(below, below + 1, vertex)
        if (row > 0 && column > 0) face(below, vertex, vertex - 1)
      }
    }
  })
  return new BufferGeometry()
    .setIndex(indices)
    .setAttribute('position', new Float32BufferAttribute(positions, 3))
    .setAttribute('normal', new Float32BufferAttribute(normals, 3))
    .setAttribute('color', new Float32BufferAttribute(colors, 4))
}

/** A film of one grass's colour over the user's surface, wherever that grass grows. Their material stays as it is. */
export class SurfaceTint extends Mesh<BufferGeometry, MeshStandardMaterial> {
  private signature = ''

  constructor() {
    const overlay = {
      transparent: true,
      depthWrite: false,
      polygonOffset: true,
      polygonOffsetFactor: -1,
      polygonOffsetUnits: -2,
    }
    super(undefined, new MeshStandardMaterial({ ...overlay, vertexColors: true, roughness: 1 }))
    this.receiveShadow = true
  }

  override raycast(): void {}

  set(ground: SurfaceGround, planting: Planting, color: Vector4, hiding: number): void {
    this.material.color.setRGB(color.x, color.y, color.z).multiplyScalar(BRIGHTNESS)
    this.material.opacity = OPACITY * (1 - Math.exp(-hiding))
    const signature = planting.signature(ground.bounds)
    if (signature === this.signature) return
    this.signature = signature
    this.geometry.dispose()
    this.geometry = buildFilm(ground, planting)
  }

  override dispose(): void {
    this.removeFromParent()
    this.geometry.dispose()
    this.material.dispose()
  }
}
