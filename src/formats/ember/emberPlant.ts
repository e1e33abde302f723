import type { GrassProps, PlacementProps, PlantDescription, Range } from '../../core/description/types'
import type { LayerImport } from '../vegetation/LayerImport'
import { stemOf } from '../vegetation/NameMap'
import { standInFor } from '../vegetation/standIns'
import { Params } from './Params'
import type { XmlElement } from './parseXml'

/** Ember tries a disc's candidates in the square around it, and keeps those that fall inside. */
const DISC_IN_SQUARE = Math.PI / 4
/** The metres to which Ember draws grass, and shrubbery including its fade. */
const FADE_DISTANCE = 96
const DEFAULT_CARD_SIDE: Range = [1, 1.5]
const DEFAULT_SWAY = 0.5
/** About how far a tip moves at a bend of 1 in a moderate wind, as a share of the plant's height. */
const SWAY_PER_BEND = 0.25
const LARGEST_STAND_IN = 1.4
const MAX_BEND = 3

function placement(params: Params): PlacementProps {
  const [minClusterRadius, maxClusterRadius] = params.range('ClusterRadius', [0, 10_000])
  return {
    density: params.number('density', [0, 10_000]) * DISC_IN_SQUARE,
    population: {
      technique: 'cluster',
      minClusterRadius,
      maxClusterRadius,
      clusterDistance: params.number('clusterDistance', [0.05, 100_000]),
      falloff: params.number('falloff', [0, 1]),
    },
    threshold: 1 - params.number('threshold', [0, 255], 100) / 255,
    // Only the layer's rule limits the slope.
    facing: { type: 'ground', maxSlope: 90, softness: 0 },
    tilt: 0,
    fadeDistance: FADE_DISTANCE,
  }
}

/** The typical card, and the scale that gives the file's range of sizes. */
function cardSize(params: Params): Required<Pick<GrassProps, 'width' | 'height' | 'scale'>> {
  if (params.text('minScale')) return { width: 1, height: 1, scale: params.range('Scale', [0, 1000]) }
  const [[width, horizontal], [height, vertical]] = ['Width', 'Height'].map((side): [number, Range] => {
    const [min, max] = params.range(side, [0, 20], DEFAULT_CARD_SIDE)
    const mean = (min + max) / 2
    return [mean, [min / mean, max / mean]]
  })
  const isUniform = Math.abs(horizontal[0] - vertical[0]) < 1e-9
  return { width, height, scale: isUniform ? horizontal : { horizontal, vertical } }
}

function cards(params: Params): GrassProps {
  const size = cardSize(params)
  const technique = params.text('renderTech')
  const sway = params.number('swayLength', [0, 1000], DEFAULT_SWAY)
  return {
    ...size,
    crossed: technique !== 'quad' && technique !== 'sprite',
    billboard: technique === 'sprite',
    // Clumping would take sizes out of the file's range.
    clumping: 0,
    castShadow: false,
    wind: {
      bend: Math.min(MAX_BEND, sway / size.height / SWAY_PER_BEND),
      frequency: params.number('swaySpeed', [0, 10], DEFAULT_SWAY) / DEFAULT_SWAY,
    },
  }
}

/** Converts one foliage element. If Ember would not draw it either, this adds a note and returns undefined. */
export function emberPlant(
  foliage: XmlElement,
  elements: XmlElement[],
  importer: LayerImport,
): PlantDescription | undefined {
  const { planttype, populationtechnique: population, rendertechnique: render } = foliage.attributes
  if (population !== 'cluster' || (render !== 'grass' && render !== 'shrubbery')) {
    const needs =
      population === 'cluster' ? 'rendertechnique is not grass or shrubbery' : 'populationtechnique is not cluster'
    importer.note(`The foliage "${planttype ?? foliage.attributes.material ?? ''}" is left out: its ${needs}.`)
    return undefined
  }
  const params = new Params(foliage, elements)
  const isGrass = render === 'grass'
  const asset = params.text(isGrass ? 'material' : 'mesh') ?? ''
  const name = importer.uniqueName(planttype || stemOf(asset) || render)
  const standIn = isGrass ? 'grass' : (standInFor([planttype ?? '', stemOf(asset), asset]) ?? 'shrub')
  // Vines hang down, and Ember plants on the ground only.
  const { look, isStandIn } = importer.lookFor(
    [asset, planttype || name].filter(Boolean),
    standIn === 'vine' ? 'shrub' : standIn,
  )

  const placed = placement(params)
  const drawn: GrassProps = isGrass ? cards(params) : { scale: params.range('Scale', [0, 1000]) }
  if (placed.threshold === 1) importer.note(`"${name}" has a threshold of 0, but still grows on its own layer only.`)
  if (typeof drawn.scale === 'object' && 'horizontal' in drawn.scale)
    importer.note(`"${name}" varies in width and height independently; in Ember they grow together.`)
  if (drawn.wind?.bend === MAX_BEND) importer.note(`"${name}" sways less than its swayLength, which would lay it flat.`)
  const technique = isGrass && params.text('renderTech')
  if (technique && !['quad', 'crossquad', 'sprite'].includes(technique))
    importer.note(`"${name}" has the unknown renderTech "${technique}", which is drawn as crossquad, as in Ember.`)
  const unused = params.unusedKeys()
  if (unused.length > 0)
    importer.note(`"${name}" has params with no equivalent, which are ignored: ${unused.join(', ')}.`)

  // The file's scales suit meshes of unknown size, so a stand-in is kept near its natural one.
  const typical = Array.isArray(drawn.scale) ? (drawn.scale[0] + drawn.scale[1]) / 2 : 1
  const modelScale = isStandIn && typical > LARGEST_STAND_IN ? LARGEST_STAND_IN / typical : undefined
  const fitting = look.kind === 'grass' ? drawn : { scale: drawn.scale, modelScale }
  const wind = (drawn.wind || look.wind) && { ...drawn.wind, ...look.wind }
  return importer.validatePlant({ name, ...placed, ...fitting, ...look, wind }, `line ${foliage.line()}`)
}
