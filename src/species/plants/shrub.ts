import type { PlantModel } from '../PlantModel'
import { assembleSpecies, createBetween } from '../toolkit/assembleSpecies'
import { growBush, type Crown } from '../toolkit/bush'
import { paintBushAtlas, type BushLeaf } from '../toolkit/bushAtlas'
import { createCutoutTexture } from '../toolkit/textures'
import { veined } from '../toolkit/leafForms'

const CROWNS: Crown[] = [
  { height: 1.18, radius: 0.62, boughs: 22, sprigsPerBough: 9, raggedness: 0.17 },
  { height: 1.14, radius: 0.72, boughs: 22, sprigsPerBough: 9, raggedness: 0.2 },
]

const LEAF: BushLeaf = {
  length: 52,
  halfWidth: 13,
  color: [86, 118, 50],
  tipColor: [132, 160, 70],
  shade: veined(4, 0.18),
}

export default function createShrub(): PlantModel {
  return assembleSpecies('shrub', {
    variants: CROWNS.length,
    translucency: 0.45,
    material: { map: createCutoutTexture(paintBushAtlas(LEAF, createBetween(5))) },
    grow: (between, level, variant) => growBush(CROWNS[variant], between, level),
  })
}
