import type { MaterialOptions } from '../../engine/plants/MaterialOptions'
import type { PlantPlan } from '../../core/plan/Plan'
import type { CardAtlas } from './cards/CardAtlas'
import type { LodGeometry } from './LodGeometry'
import type { GrassLook } from './GrassLook'
import type { Texture } from 'three'

/** What a grass's material must do; the rest is left out of it. */
export interface GrassFeatures {
  isTilted: boolean
  hasGradient: boolean
  handsOver: boolean
  isFlat: boolean
  isBillboard: boolean
  choosesCells: boolean
}

/** What it takes to draw a look. Looks whose keys are equal can share their draws. */
export interface GrassStyle {
  key: string
  materialOptions: MaterialOptions
  features: GrassFeatures
  cardAtlas: CardAtlas | undefined
  colorMap: Texture | undefined
  /** From near to far; each is drawn `DETAIL_STEP` times as far off as the one before. */
  lodGeometries: LodGeometry[]
  /** For shadows and for blending, which have one form at every distance. */
  fixedGeometry: LodGeometry
}

/** A strip that ends in a point. Each vertex is how far up the blade it is, and on which side. */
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
