import { Color, Vector3, type Group } from 'three'
import { paintLeaves, paintNeedles } from './paintings'
import { random, spread, Tree, UP } from './Tree'

const GOLDEN_ANGLE = 2.4
const [needles, leaves] = [paintNeedles(), paintLeaves()]

export function growSpruce(): Group {
  const tree = new Tree(3)
  tree.limb(new Vector3(0, -0.3, 0), new Vector3(0, 10.6, 0), 0.2, 0.02, 4)
  for (let bough = 0; bough < 90; bough++) {
    const rise = (bough / 90) ** 0.9
    const out = new Vector3(1, 0, 0).applyAxisAngle(UP, bough * GOLDEN_ANGLE)
    const reach = (2.7 * (1 - rise) + 0.45) * (0.7 + 0.45 * random())
    const along = out.clone().setY(-0.75 + 0.3 * rise + 0.3 * random())
    const across = out.clone().cross(UP)
    tree.card(
      new Vector3(0, 2.6 + 8.2 * rise, 0),
      along.multiplyScalar(reach),
      across.setY(1.2 * (random() - 0.5)).multiplyScalar(0.2 + 0.75 * reach),
      out.addScaledVector(UP, 0.9),
      new Color('#4a7040').multiplyScalar(0.6 + 0.5 * rise + 0.3 * random()),
    )
  }
  return tree.finish('#66503c', needles)
}

export function growAcacia(): Group {
  const tree = new Tree(8)
  const fork = new Vector3(0.25, 2.1, 0)
  tree.limb(new Vector3(0, -0.3, 0), fork, 0.24, 0.17)
  for (let bough = 0; bough < 6; bough++) {
    const out = new Vector3(1.2 + 0.45 * bough, 0, 0).applyAxisAngle(UP, bough * GOLDEN_ANGLE)
    const elbow = new Vector3(0, 3.6 + 0.5 * random(), 0).addScaledVector(out, 0.5)
    const end = out.clone().setY(5.7 - 0.16 * bough)
    tree.limb(fork, elbow, 0.12, 0.07, 4)
    for (let twig = 0; twig < 4; twig++) tree.limb(elbow, spread().setY(0).add(end), 0.06, 0.015, 3)
    tree.crown(end, new Vector3(1.9, 0.25, 1.9), 80, 1, 0.5, '#6b7838')
  }
  return tree.finish('#584434', leaves)
}

export function growBeech(): Group {
  const tree = new Tree(5)
  const joints = [-0.3, 0.25, 0.7, 1.6, 6, 11, 16].map((height) =>
    new Vector3().addScaledVector(spread(), height * 0.03).setY(height),
  )
  const radii = [0.62, 0.36, 0.28, 0.24, 0.2, 0.15, 0.06]
  joints.slice(1).forEach((joint, index) => tree.limb(joints[index], joint, radii[index], radii[index + 1], 10))
  for (let bough = 0; bough < 9; bough++) {
    const end = new Vector3(2 + 1.8 * random(), 5.2 + 1.35 * bough, 0).applyAxisAngle(UP, bough * GOLDEN_ANGLE)
    tree.limb(new Vector3(0, end.y - 1.8, 0), end, 0.06, 0.012, 3)
    tree.crown(end, new Vector3(1.7, 0.5, 1.7), 16, 1.5, 0.45, '#8fb848')
  }
  return tree.finish('#a39880', leaves)
}

export function growRoundTree(): Group {
  const tree = new Tree(2)
  const fork = new Vector3(0.1, 2, 0)
  tree.limb(new Vector3(0, -0.3, 0), fork, 0.34, 0.22, 7)
  for (let puff = 0; puff < 8; puff++) {
    const centre = new Vector3(puff ? 1.9 : 0, puff ? 3.3 + 1.5 * random() : 5.7, 0).applyAxisAngle(UP, puff * 0.9)
    tree.limb(fork, centre, 0.13, 0.04, 4)
    tree.crown(centre, new Vector3(1.35, 1.05, 1.35), 48, 1.6, 2, '#6fab48')
  }
  return tree.finish('#8a684a', leaves)
}
