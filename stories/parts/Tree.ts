import {
  BufferGeometry,
  Color,
  CylinderGeometry,
  DoubleSide,
  Float32BufferAttribute,
  Group,
  MathUtils,
  Mesh,
  MeshStandardMaterial,
  Object3D,
  Quaternion,
  Vector3,
  type Texture,
} from 'three'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'
import { paintFlakes } from './paintings'

export const UP = Object3D.DEFAULT_UP
export const random = () => MathUtils.seededRandom()
export const spread = () => new Vector3(random() - 0.5, random() - 0.5, random() - 0.5).multiplyScalar(2)

/** A card's corners in its picture, as two triangles from the front and two from the back. */
const CARD = [0, 1, 2, 2, 1, 3, 2, 1, 0, 3, 1, 2].map((corner) => [corner & 1, corner >> 1])

let bark: Texture | undefined

/** Collects limbs and leaves, and makes of them a model for `<Foliage model>`. */
export class Tree {
  private readonly limbs: BufferGeometry[] = []
  private readonly cards: Record<string, number[]> = { position: [], normal: [], color: [], uv: [] }

  constructor(seed: number) {
    MathUtils.seededRandom(seed)
  }

  limb(from: Vector3, to: Vector3, thick: number, thin: number, sides = 5): void {
    const run = to.clone().sub(from)
    const length = run.length() + thin / 4
    const shape = new CylinderGeometry(thin, thick, length, sides, 1, true).translate(0, length / 2, 0)
    const { uv } = shape.attributes
    for (let at = 0; at < uv.count; at++) uv.setY(at, (from.y + uv.getY(at) * length) / 2)
    const turn = new Quaternion().setFromUnitVectors(UP, run.normalize())
    this.limbs.push(shape.applyQuaternion(turn).translate(...from.toArray()))
  }

  /** Both sides have one normal, so that a crown is lit as a whole. */
  card(foot: Vector3, along: Vector3, across: Vector3, normal: Vector3, color: Color): void {
    for (const [u, v] of CARD) {
      const corner = foot.clone().addScaledVector(along, v)
      this.cards.position.push(...corner.addScaledVector(across, u - 0.5))
      this.cards.normal.push(...normal.clone().normalize())
      this.cards.color.push(...color)
      this.cards.uv.push(u, v)
    }
  }

  /** `tilt` is how far its cards turn from level. */
  crown(centre: Vector3, radii: Vector3, count: number, size: number, tilt: number, green: string): void {
    for (let card = 0; card < count; card++) {
      const out = spread().setLength(Math.cbrt(random()))
      const face = spread().add(out).multiplyScalar(tilt).add(UP)
      const along = spread().cross(face).setLength(size)
      this.card(
        out.clone().multiply(radii).add(centre).addScaledVector(along, -0.5),
        along,
        face.cross(along).setLength(size),
        out.clone().addScaledVector(UP, 0.8),
        new Color(green).multiplyScalar(0.8 + 0.3 * out.y + 0.3 * random()),
      )
    }
  }

  finish(brown: string, map: Texture): Group {
    const foliage = new BufferGeometry()
    for (const [name, values] of Object.entries(this.cards))
      foliage.setAttribute(name, new Float32BufferAttribute(values, name === 'uv' ? 2 : 3))
    bark ??= paintFlakes(Math.PI / 2, 5)
    const leaves = { map, alphaTest: 0.35, vertexColors: true, shadowSide: DoubleSide }
    return new Group().add(
      new Mesh(mergeGeometries(this.limbs), new MeshStandardMaterial({ color: brown, map: bark })),
      new Mesh(foliage, new MeshStandardMaterial(leaves)),
    )
  }
}
