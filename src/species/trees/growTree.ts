import { DoubleSide, MeshStandardMaterial, type BufferGeometry } from 'three'
import { hashText } from '../../core/hash'
import { SPECIES, type SpeciesName, type TreeSize } from '../../core/species'
import type { PlantModel } from '../PlantModel'
import { createBetween, type Between } from '../toolkit/assembleSpecies'
import { addCard, addFrond, FROND_WIDTH } from './mesh/leaves'
import type { Tree } from './mesh/Tree'
import { TreeMesh } from './mesh/TreeMesh'
import { addWood } from './mesh/wood'
import type { Steps } from '../runInSlices'
import { mergeCards, placeSprigs, placeTwigs, type Card } from './shape/cards'
import { CrownLight } from './shape/CrownLight'
import { growLog, growSkeleton, lengthOf, type Branch } from './shape/skeleton'
import { paintAtlas, type Atlas } from './texture/atlas'
import type { TreeRecipe } from './TreeRecipe'

/**
 * For each level: the triangles after which no more branches are added, the most cards of each kind, and the share of the
 * leaves' area that those keep. Neighbouring sprigs hide each other, so one card in their place needs less area.
 */
const TREE_LEVELS = [
  {
    wood: 1900,
    tolerance: 0.05,
    sides: 10,
    rootRings: [-0.6, -0.1, 0.08, 0.28, 0.58],
    sprigs: Infinity,
    twigs: Infinity,
    area: 1,
    frondSegments: 8,
  },
  {
    wood: 380,
    tolerance: 0.22,
    sides: 6,
    rootRings: [-0.6, 0, 0.3],
    sprigs: 340,
    twigs: 50,
    area: 0.88,
    frondSegments: 4,
  },
  { wood: 56, tolerance: 0.7, sides: 4, rootRings: [-0.6], sprigs: 100, twigs: 12, area: 0.78, frondSegments: 2 },
]

export type Level = (typeof TREE_LEVELS)[number]

interface Growth {
  /** The trunk, and then the branches from thick to thin, so that each comes after the one that carries it. */
  wood: Branch[]
  fronds: Branch[]
  sprigs: Card[]
  twigs: Card[]
}

function* grow({ form, size, light, atlas }: Tree, between: Between): Steps<Growth> {
  const branches = yield* (size[3] ? growLog : growSkeleton)(form, size, between)
  const growth: Growth = { wood: [], fronds: [], sprigs: [], twigs: [] }
  const sprigForm = form.crown?.sprigs
  for (const branch of branches) {
    const isFrond = !sprigForm && !branch.isDead && branch !== branches[0]
    growth[isFrond ? 'fronds' : 'wood'].push(branch)
    if (branch.isDead && !size[3]) growth.twigs.push(...placeTwigs(branch, 1, 0.8 * lengthOf(branch), between))
    else if (sprigForm) {
      growth.sprigs.push(...placeSprigs(branch, sprigForm, between))
      growth.twigs.push(...placeTwigs(branch, sprigForm.twigs, (sprigForm.twigSize ?? 1.3) * sprigForm.size, between))
    }
    yield
  }
  growth.wood.sort((a, b) => b.joints[0].radius - a.joints[0].radius)

  for (const { center, size } of growth.sprigs) yield light.addLeaves(center, (atlas.sprigCover * size * size) / 2)
  for (const frond of growth.fronds) {
    const area = atlas.sprigCover * FROND_WIDTH * lengthOf(frond) ** 2
    for (const { position } of frond.joints) light.addLeaves(position, area / frond.joints.length)
  }
  yield* light.bake()
  return growth
}

function* meshLevel(tree: Tree, growth: Growth, levels: Level[], level: number): Steps<BufferGeometry> {
  const { atlas, light, form } = tree
  // The roots are most of a stump, so dead wood keeps them for one level longer.
  const detail = { ...levels[level], rootRings: levels[form.crown ? level : Math.max(0, level - 1)].rootRings }
  const mesh = new TreeMesh(tree.size, form.crown !== undefined)
  for (const branch of growth.wood)
    if (mesh.triangles < detail.wood) yield addWood(mesh, tree, branch, branch === growth.wood[0], detail)
  for (const frond of growth.fronds) yield addFrond(mesh, tree, frond, detail.frondSegments)

  const reduce = (cards: Card[], count: number, area: number) =>
    level === 0 ? cards : mergeCards(cards, Math.min(count, Math.ceil(cards.length / 2)), area)
  const sprigs = reduce(growth.sprigs, detail.sprigs, (detail.area * atlas.sprigCover) / atlas.boughCover)
  yield
  // The outer leaves are drawn first, so that the depth test skips more of the inner ones.
  const bySky = sprigs.map((card) => ({ card, sky: light.sample(card.center) })).sort((a, b) => b.sky - a.sky)
  for (const { card } of bySky) yield addCard(mesh, tree, card, level === 0 ? atlas.sprig : atlas.bough, true)
  for (const card of reduce(growth.twigs, detail.twigs, detail.area ** 2))
    yield addCard(mesh, tree, card, atlas.twigs, false)
  return mesh.toGeometry()
}

function* growVariant(
  recipe: TreeRecipe,
  atlas: Atlas,
  size: TreeSize,
  age: number,
  seed: number,
  levels: Level[],
): Steps<BufferGeometry[]> {
  const tree = { recipe, form: recipe.form(age, size), size, light: new CrownLight(size[0], size[1]), atlas }
  const growth = yield* grow(tree, createBetween(seed))
  const geometries = []
  for (let level = 0; level < levels.length; level++) geometries.push(yield* meshLevel(tree, growth, levels, level))
  return geometries
}

/** Grows every variant of a species, by default at the sizes that the core's table gives. */
export function* growTree(
  name: SpeciesName,
  recipe: TreeRecipe,
  sizes = SPECIES[name].sizes!,
  details = TREE_LEVELS,
): Steps<PlantModel> {
  const atlas = yield* paintAtlas(recipe)
  const material = new MeshStandardMaterial({
    name,
    map: atlas.texture,
    side: DoubleSide,
    alphaTest: 0.5,
    vertexColors: true,
    roughness: 0.85,
  })
  const geometries: BufferGeometry[][] = []
  for (const [variant, size] of sizes.entries())
    geometries.push(
      yield* growVariant(recipe, atlas, size, variant / (sizes.length - 1), hashText(variant, name), details),
    )
  return {
    variants: geometries.map((levels) => ({ levels: levels.map((geometry) => [{ geometry, material }]) })),
    translucency: recipe.translucency,
    map: atlas.texture,
    volumeNormals: true,
    dispose() {
      for (const resource of [...geometries.flat(), atlas.texture, material]) resource.dispose()
    },
  }
}
