import type { Texture } from 'three'
import type { PlantPlan } from '../../core/plan/Plan'
import type { MaterialOptions } from '../../engine/plants/MaterialOptions'
import type { CardAtlas } from './cards/CardAtlas'
import type { GrassLook } from './GrassLook'
import type { LodGeometry } from './LodGeometry'

/** The optional parts of the grass shader. Those that are false are compiled out. */
export interface GrassFeatures {
  isTilted: boolean
  hasGradient: boolean
  hasStripes: boolean
  handsOver: boolean
  isFlat: boolean
  isBillboard: boolean
  choosesCells: boolean
}

/** The geometry, textures and shader options that draw a `GrassLook`. Looks with equal keys can share their draws. */
export interface GrassStyle {
  key: string
  materialOptions: MaterialOptions
  features: GrassFeatures
  cardAtlas: CardAtlas | undefined
  colorMap: Texture | undefined
  /** The levels of detail, from near to far. Each is drawn `DETAIL_STEP` times as far off as the one before. */
  lodGeometries: LodGeometry[]
  /** The geometry for shadows and for blended grass, which use the same one at every distance. */
  fixedGeometry: LodGeometry
}

/** Creates a triangle strip that ends in a point. Each vertex holds its height along the blade, and its side. */
function bladeGeometry(segments: number): LodGeometry {
  const vertices = []
  const indices = []
  for (let row = 0; row < segments; row++) {
    vertices.push(row / segments, -1, row / segments, 1)
    indices.push(2 * row, 2 * row + 1, 2 * row + 2)
    if (row < segments - 1) indices.push(2 * row + 2, 2 * row + 1, 2 * row + 3)
  }
  return { vertices: [...vertices, 1, 0], indices }
}

function choosesCells({ traits, population }: PlantPlan): boolean {
  return traits.weights.length > 1 || (population.technique === 'points' && population.hasVariants)
}

export function styleOf(look: GrassLook): GrassStyle {
  const { props, plan, options: materialOptions, cardAtlas, colorMap } = look.input
  const isFlat = props.blade === 'flat'
  const segments = isFlat ? [2, 1] : [8, 4, 2, 1]
  const lodGeometries = cardAtlas ? cardAtlas.lodGeometries(props.crossed === true) : segments.map(bladeGeometry)
  const features = {
    isTilted: look.isTilted,
    hasGradient: look.hasGradient,
    hasStripes: look.stripes.w > 0,
    handsOver: props.cardsFrom !== undefined,
    isFlat: isFlat && !cardAtlas,
    isBillboard: props.billboard === true,
    choosesCells: choosesCells(plan),
  }
  return {
    key: JSON.stringify([
      materialOptions,
      features,
      cardAtlas?.texture.uuid,
      props.crossed === true,
      colorMap?.texture.uuid,
    ]),
    materialOptions,
    features,
    cardAtlas,
    colorMap: colorMap?.texture,
    lodGeometries,
    fixedGeometry: cardAtlas ? lodGeometries[0] : bladeGeometry(2),
  }
}
