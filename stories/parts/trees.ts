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
  Quaternion,
  Vector3,
} from 'three'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'

const UP = new Vector3(0, 1, 0)
const random = () => MathUtils.seededRandom()
const spread = () => new Vector3(random() - 0.5, random() - 0.5, random() - 0.5).multiplyScalar(2)

/** Collects limbs and leaves, and makes of them a model for `<Foliage model>`. */
class Tree {
  private readonly limbs: BufferGeometry[] = []
  private readonly leaves = { position: [] as number[], normal: [] as number[], color: [] as number[] }

  constructor(seed: number) {
    MathUtils.seededRandom(seed)
  }

  limb(from: Vector3, to: Vector3, thick: number, thin: number, sides = 5): void {
    const run = to.clone().sub(from)
    const shape = new CylinderGeometry(thin, thick, run.length(), sides, 1, true).translate(0, run.length() / 2, 0)
    this.limbs.push(
      shape.applyQuaternion(new Quaternion().setFromUnitVectors(UP, run.normalize())).translate(from.x, from.y, from.z),
    )
  }

  /** Drawn from both sides with one normal, so that a crown is lit as a whole. */
  leaf(corners: Vector3[], normal: Vector3, color: Color): void {
    for (const corner of [...corners, ...corners.toReversed()]) {
      this.leaves.position.push(...corner)
      this.leaves.normal.push(...normal.clone().normalize())
      this.leaves.color.push(...color)
    }
  }

  crown(centre: Vector3, radii: Vector3, count: number, size: number, green: string): void {
    for (let leaf = 0; leaf < count; leaf++) {
      const out = spread().setLength(Math.cbrt(random()))
      const middle = out.clone().multiply(radii).add(centre)
      const corners = [0, 1, 2].map(() => spread().multiplyScalar(size).multiply({ x: 1, y: 0.55, z: 1 }).add(middle))
      this.leaf(
        corners,
        out.clone().addScaledVector(UP, 0.7),
        new Color(green).multiplyScalar(0.75 + 0.35 * out.y + 0.3 * random()),
      )
    }
  }

  finish(bark: string): Group {
    const foliage = new BufferGeometry()
    for (const [name, values] of Object.entries(this.leaves))
      foliage.setAttribute(name, new Float32BufferAttribute(values, 3))
    return new Group().add(
      new Mesh(mergeGeometries(this.limbs), new MeshStandardMaterial({ color: bark, roughness: 1, flatShading: true })),
      new Mesh(foliage, new MeshStandardMaterial({ vertexColors: true, roughness: 1, shadowSide: DoubleSide })),
    )
  }
}

export function growSpruce(): Group {
  const tree = new Tree(3)
  tree.limb(new Vector3(0, -0.3, 0), new Vector3(0, 9, 0), 0.2, 0.03, 4)
  for (let bough = 0; bough < 110; bough++) {
    const rise = bough / 110
    const out = new Vector3(1, 0, 0).applyAxisAngle(UP, bough * 2.4)
    const reach = (2.3 * (1 - rise) + 0.25) * (0.75 + 0.4 * random())
    const root = new Vector3(0, 2.2 + 8.3 * rise, 0)
    const tips = [-0.42, 0.42].map((turn) =>
      out
        .clone()
        .applyAxisAngle(UP, turn)
        .multiplyScalar(reach)
        .add(root)
        .addScaledVector(UP, -0.5 - reach * (0.35 + 0.3 * random())),
    )
    tree.leaf(
      [root, ...tips],
      out.addScaledVector(UP, 0.8),
      new Color('#2c4f27').multiplyScalar(0.6 + 0.5 * rise + 0.3 * random()),
    )
  }
  return tree.finish('#4a3828')
}

export function growAcacia(): Group {
  const tree = new Tree(8)
  const fork = new Vector3(0.25, 2.1, 0)
  tree.limb(new Vector3(0, -0.3, 0), fork, 0.24, 0.17)
  for (let bough = 0; bough < 6; bough++) {
    const out = new Vector3(1, 0, 0).applyAxisAngle(UP, bough * 2.4).multiplyScalar(1.2 + 0.45 * bough)
    const elbow = out
      .clone()
      .multiplyScalar(0.5)
      .setY(3.6 + 0.5 * random())
    const end = out.clone().setY(5.7 - 0.16 * bough)
    tree.limb(fork, elbow, 0.12, 0.07, 4)
    for (let twig = 0; twig < 3; twig++) tree.limb(elbow, spread().setY(0).add(end), 0.06, 0.02, 3)
    tree.crown(end, new Vector3(1.9, 0.38, 1.9), 190, 0.36, '#55612a')
  }
  return tree.finish('#3f3024')
}

export function growBeech(): Group {
  const tree = new Tree(5)
  const joints = [-0.3, 0.35, 1.2, 6, 11, 16].map((height) =>
    spread()
      .multiplyScalar(height * 0.025)
      .setY(height),
  )
  const radii = [0.5, 0.3, 0.24, 0.2, 0.15, 0.06]
  joints.slice(1).forEach((joint, index) => tree.limb(joints[index], joint, radii[index], radii[index + 1], 9))
  for (let bough = 0; bough < 8; bough++) {
    const end = new Vector3(2 + 1.8 * random(), 7 + 1.3 * bough, 0).applyAxisAngle(UP, bough * 2.4)
    tree.limb(new Vector3(0, end.y - 2.2, 0), end, 0.07, 0.02, 3)
    tree.crown(end, new Vector3(2, 0.7, 2), 75, 0.42, '#6c9a35')
  }
  return tree.finish('#6b6250')
}

export function growRoundTree(): Group {
  const tree = new Tree(2)
  tree.limb(new Vector3(0, -0.3, 0), new Vector3(0.1, 3.6, 0), 0.28, 0.14)
  for (let puff = 0; puff < 7; puff++) {
    const centre = new Vector3(puff ? 1.7 : 0, puff ? 3.7 + random() : 5.5, 0).applyAxisAngle(UP, puff)
    tree.crown(centre, new Vector3(1.6, 1.25, 1.6), 130, 0.7, '#5c9a3a')
  }
  return tree.finish('#6a4c33')
}
