import * as v from 'valibot'
import { PRESETS } from '../presets'
import { SPECIES } from '../species'
import { areas, MAX_POINTS } from './areaSchema'
import {
  between,
  color,
  coordinate,
  fields,
  flag,
  has,
  image,
  integer,
  list,
  noiseFields,
  oneOf,
  oneOrList,
  optionalFields,
  text,
  value,
} from './fields'
import { mask } from './rasterSchema'
import { ruleSchema } from './ruleSchema'

export const MAX_DENSITY = 10_000
export const MAX_GRADIENT_COLORS = 16

const position = list(coordinate, 2, 3)
const surveyed = fields({
  position,
  yaw: v.optional(between(-1e3, 1e3, 'radians')),
  scale: v.optional(between(0, 1000)),
  variant: v.optional(integer(0, 63)),
})
const clusterRadius = v.optional(between(0, 10_000, 'metres'))
const rowSpacing = between(0.01, 10_000, 'metres')
const sideways = between(-10_000, 10_000, 'metres')
const TECHNIQUES: Record<string, v.GenericSchema> = {
  grid: fields({
    technique: text,
    jitter: v.optional(between(0, 1)),
    spacing: v.optional(oneOrList(rowSpacing, 2, 2)),
    angle: v.optional(between(-360, 360, 'degrees')),
  }),
  cluster: fields({
    technique: text,
    minClusterRadius: clusterRadius,
    maxClusterRadius: clusterRadius,
    clusterDistance: v.optional(between(0.05, 100_000, 'metres')),
    falloff: v.optional(between(0, 1)),
  }),
  stands: fields({
    technique: text,
    cover: v.optional(between(0, 1)),
    size: v.optional(between(0.05, 100_000, 'metres')),
  }),
  noise: fields({
    technique: text,
    ...noiseFields,
    maxDensity: v.optional(between(0, MAX_DENSITY, 'plants per m²')),
  }),
  points: fields({
    technique: text,
    points: list(
      v.lazy((input) => (Array.isArray(input) ? position : surveyed)),
      0,
      MAX_POINTS,
    ),
  }),
  along: fields({
    technique: text,
    path: list(position, 2, MAX_POINTS),
    spacing: rowSpacing,
    offset: v.optional(oneOrList(sideways, 1, 64)),
  }),
}
const USE_A_TECHNIQUE =
  "use a function, or an object whose technique is 'grid', 'cluster', 'stands', 'noise', 'points' or 'along'"
const unknownTechnique = v.strictObject({ technique: v.never(USE_A_TECHNIQUE) }, USE_A_TECHNIQUE)
const population = v.lazy((input) => {
  if (typeof input === 'function') return v.any()
  const technique = (input as { technique?: string } | null | undefined)?.technique
  return Object.entries(TECHNIQUES).find(([name]) => name === technique)?.[1] ?? unknownTechnique
})

const slope = v.optional(between(0, 180, 'degrees'))
const size = value(0, 1000)
const angle = value(-1000, 1000)
const weight = between(0, 1e6)
const nodeNames = list(text, 1, 8)
const variant = v.lazy((input) =>
  typeof input === 'number'
    ? weight
    : typeof input === 'string'
      ? text
      : optionalFields({ node: text, lods: nodeNames, weight }),
)

export const partNames = oneOrList(text, 0, 10_000)

const placement = {
  name: text,
  density: between(0, MAX_DENSITY, 'plants per m²'),
  population,
  rule: ruleSchema,
  mask,
  on: partNames,
  areas,
  threshold: between(0, 1),
  facing: fields({ type: oneOf(['ground', 'wall', 'ceiling']), minSlope: slope, maxSlope: slope, softness: slope }),
  scale: v.lazy((input) =>
    has(input, 'horizontal', 'vertical') ? fields({ horizontal: size, vertical: size }) : size,
  ),
  rotation: v.lazy((input) => (has(input, 'x', 'y', 'z') ? optionalFields({ x: angle, y: angle, z: angle }) : angle)),
  tilt: value(0, 1),
  variants: list(variant, 1, 64),
  avoid: oneOrList(text, 0, 64),
  footprint: between(0, 100, 'metres'),
  minSpacing: between(0, 1000, 'metres'),
  fadeDistance: between(0, 20_000, 'metres'),
}

const gradient = list(color, 1, MAX_GRADIENT_COLORS)
const look = {
  tint: v.lazy((input) =>
    Array.isArray(input)
      ? gradient
      : has(input, 'gradient')
        ? fields({ gradient, at: v.optional(value(0, 1)) })
        : color,
  ),
  emissive: v.lazy((input) => (Array.isArray(input) ? list(weight, 3, 3) : color)),
  emissiveIntensity: weight,
  season: v.custom((input) => input === false || v.is(color, input), "use 'evergreen', 'deciduous', false or a colour"),
  // Only the back end reads the fields of `shader`, so it validates them itself.
  shader: v.custom(() => true),
  wind: optionalFields({
    bend: value(-20, 20),
    phase: value(-1000, 1000),
    frequency: value(0, 20),
    center: oneOf(['origin', 'ground']),
    by: oneOf(['height', 'color']),
  }),
  lighting: oneOf(['dynamic', 'baked', 'unlit']),
  bestSided: flag,
  doubleSided: flag,
  alphaBlend: flag,
  castShadow: flag,
  receiveShadow: flag,
}

const numbers = v.custom(
  (input) => (Array.isArray(input) || ArrayBuffer.isView(input)) && (input as number[]).every(Number.isFinite),
  'use an array of finite numbers',
)
const shape = fields({
  positions: numbers,
  indices: numbers,
  ...optionalFields({
    uvs: numbers,
    normals: numbers,
    bendWeights: numbers,
    lighting: look.lighting,
    bestSided: flag,
    doubleSided: flag,
    alphaBlend: flag,
    bendCenter: oneOf(['origin', 'ground']),
  }).entries,
})

const stripes = optionalFields({
  width: between(0.05, 1000, 'metres'),
  angle: between(-360, 360, 'degrees'),
  strength: between(0, 2),
})

const kinds = {
  grass: optionalFields({
    kind: text,
    ...placement,
    ...look,
    rotation: angle,
    preset: oneOf(Object.keys(PRESETS)),
    variant: oneOf(['blades', 'cards']),
    height: between(0.001, 20, 'metres'),
    width: between(0.0005, 20, 'metres'),
    color,
    tipColor: color,
    clumping: between(0, 1),
    patchiness: between(0, 1),
    colorMap: v.lazy((input) => (typeof input === 'boolean' ? flag : image)),
    colorMapSize: between(0.01, 1e7, 'metres'),
    blade: oneOf(['curved', 'flat']),
    droop: between(0, 2),
    seedHeads: between(0, 1),
    stripes: v.lazy((input) => (typeof input === 'boolean' ? flag : stripes)),
    cardsFrom: between(0.5, 20_000, 'metres'),
    map: image,
    alphaMap: image,
    atlas: list(integer(1, 16), 2, 2),
    billboard: flag,
    crossed: flag,
    trim: flag,
    shadowDistance: between(0, 1000, 'metres'),
  }),
  foliage: v.pipe(
    optionalFields({
      kind: oneOf(['foliage', 'grass', 'scatter']),
      ...placement,
      ...look,
      type: oneOf(Object.keys(SPECIES)),
      src: text,
      model: v.custom((input) => has(input, 'isObject3D'), "use an Object3D, such as a glTF's scene"),
      shape,
      modelScale: between(1e-6, 1e6),
      map: image,
      lods: nodeNames,
    }),
    v.check(
      ({ type, src, model, shape }) => [type, src, model, shape].filter(Boolean).length <= 1,
      'give it only one of type, src, model and shape',
    ),
  ),
  scatter: optionalFields({ kind: text, ...placement }),
}

export const plantSchema = v.lazy((input) => {
  const kind = has(input, 'kind') && (input as { kind: unknown }).kind
  return kind === 'grass' || kind === 'scatter' ? kinds[kind] : kinds.foliage
})
