import type { PresetName } from '../presets'
import type { SpeciesName } from '../species'
import type { ColorValue, Value } from './basicTypes'
import type { PlacementProps } from './placementTypes'

export interface PlantWind {
  /** How far the plant gives way; 0 is rigid. @defaultValue 1, or the type's own */
  bend?: Value
  /** Cycles. @defaultValue [0, 1] */
  phase?: Value
  /** Multiplies the rate of swaying. @defaultValue [0.8, 1.25], or the type's own */
  frequency?: Value
  /** Foliage bends around its origin, or each vertex around the ground below it. @defaultValue 'origin' */
  center?: 'origin' | 'ground'
  /** What weights a model's vertices: their height, or their vertex colour's red. @defaultValue 'height' */
  by?: 'height' | 'color'
}

/**
 * Your own GLSL for a plant. Each hook is the body of a function that can read `vec3 root`, the plant's place in the
 * terrain's space; `float along`, from 0 at its root to 1 at its top; and `float time`, in seconds.
 */
export interface PlantShaderProps {
  /** As for a `ShaderMaterial`, and declared for you by their values' types. Change a `value` in any frame. */
  uniforms?: Record<string, { value: unknown }>
  /** Functions and constants that both hooks can use. */
  common?: string
  /** Changes `vec3 offset`: the metres from the root to a vertex, after the wind. */
  displacement?: string
  /** Changes `vec3 color`, which is yet to be lit, and `vec3 emissive`, which is added to the light. Both are linear. */
  color?: string
  /** Metres that `displacement` moves a vertex at most. Without it, plants outside the view are drawn too. */
  maxDisplacement?: number
}

/** How grass and foliage alike are drawn. */
export interface LookProps {
  /** Multiplies the colour, except that of bark: one colour, or a gradient from which each plant picks `at` 0..1. @defaultValue a tree's own, or 'white' */
  tint?: ColorValue | readonly ColorValue[] | { gradient: readonly ColorValue[]; at?: Value }
  /** The light that it gives off: a colour, or linear `[r, g, b]` that may exceed 0..1 for bloom. @defaultValue none */
  emissive?: ColorValue | readonly [r: number, g: number, b: number]
  /** Multiplies `emissive`. @defaultValue 1 */
  emissiveIntensity?: number
  /** Your own uniforms, and GLSL hooks for displacement and colour. @defaultValue none */
  shader?: PlantShaderProps
  /** What a `<Season>` does to it: 'evergreen', 'deciduous', its autumn colour, or false for nothing at all. @defaultValue the type's own, or a guess from the model */
  season?: ColorValue | false
  /** How each plant moves in the wind. @defaultValue the type's or the preset's own */
  wind?: PlantWind
  /** Lit in every frame, once when its tile is built, or not at all. @defaultValue 'dynamic'; 'baked' with `alphaBlend` */
  lighting?: 'dynamic' | 'baked' | 'unlit'
  /** With baked lighting, lights each plant on whichever side faces the sun. @defaultValue false */
  bestSided?: boolean
  /** Whether back faces are drawn. @defaultValue true for grass; for foliage, as its materials have it */
  doubleSided?: boolean
  /** Blends and sorts back to front, and fades over the last 10 m. Needs two sides and no dynamic lighting. @defaultValue false */
  alphaBlend?: boolean
  /** Whether shadow maps darken it, under dynamic lighting. @defaultValue true */
  receiveShadow?: boolean
  /** Whether it is drawn into shadow maps. @defaultValue false for grass and low plants, else true */
  castShadow?: boolean
}

export interface Stripes {
  /** Metres across one stripe. @defaultValue 1 */
  width?: number
  /** Degrees by which they turn about Y. At 0 they run along Z, and one starts at x = 0. @defaultValue 0 */
  angle?: number
  /** 0..2: multiplies the blades' lean and the contrast. @defaultValue 1 */
  strength?: number
}

export interface GrassProps<Texture = object> extends PlacementProps, LookProps {
  /** A finished look. Any other prop overrides it. @defaultValue 'meadow' */
  preset?: PresetName
  /** Single blades, or cards with many blades painted on each. @defaultValue 'blades' */
  variant?: 'blades' | 'cards'
  /** Metres, of a typical blade or card. @defaultValue 0.45 */
  height?: number
  /** Metres, at the root. @defaultValue 0.024; for cards, what keeps the picture's proportions */
  width?: number
  /** The colour low on the blade. @defaultValue a deep green; white for a `map` or `colorMap` of your own */
  color?: ColorValue
  /** The colour at the tip. @defaultValue a light green, or a lighter `color` when that is given */
  tipColor?: ColorValue
  /** An image that spans the field and gives each blade one colour: a URL, a texture, or true for a generated splatter. @defaultValue none */
  colorMap?: string | Texture | boolean
  /** Metres that `colorMap` spans, centred on the origin; it is mirrored beyond. @defaultValue the ground's `size`, or 64 */
  colorMapSize?: number
  /** Curved and shaded blades, or five-vertex ones of one flat colour in a sine wind. @defaultValue 'curved' */
  blade?: 'curved' | 'flat'
  /** 0..2: how far blades arch over. @defaultValue 1 */
  droop?: number
  /** 0..1: the share of the blades that are stalks with a seed head. @defaultValue 0.025 */
  seedHeads?: number
  /** 0..1: how strongly neighbouring blades share their height and lean. @defaultValue 1 */
  clumping?: number
  /** 0..1: how much the field varies between lush and straw-coloured patches. @defaultValue 0.5 */
  patchiness?: number
  /** Mowing stripes, light or dark by where they are seen from: true, or their width and angle. @defaultValue false */
  stripes?: boolean | Stripes
  /** Metres from which blades hand over to cards. @defaultValue never */
  cardsFrom?: number
  /** The cards' image, with alpha unless there is an `alphaMap`: a URL or a texture. @defaultValue a generated atlas */
  map?: string | Texture
  /** The cards' opacity, as brightness: a URL or a texture. @defaultValue the alpha of `map` */
  alphaMap?: string | Texture
  /** The columns and rows of cells in the cards' image. Each card picks one. @defaultValue [1, 1] */
  atlas?: readonly [columns: number, rows: number]
  /** Turns each card toward the camera's position. @defaultValue false */
  billboard?: boolean
  /** Draws each card twice, at right angles. @defaultValue false */
  crossed?: boolean
  /** Cuts each cell to a tight polygon, so that fewer clear pixels are shaded. @defaultValue true */
  trim?: boolean
  /** Metres within which grass casts shadows, if it does. @defaultValue 14 */
  shadowDistance?: number
}

/** A small mesh as plain data, in metres with Y up. */
export interface PlantShape {
  /** Three numbers for each vertex. */
  positions: ArrayLike<number>
  /** Three vertices for each triangle. */
  indices: ArrayLike<number>
  /** Two numbers for each vertex, with v = 0 at the top of the image. */
  uvs?: ArrayLike<number>
  /** Three numbers for each vertex. */
  normals?: ArrayLike<number>
  /** How far the wind moves each vertex. Without these weights, higher vertices move more. */
  bendWeights?: ArrayLike<number>
  /** The shape's own defaults for the props of the same names. The plant's props override them. */
  lighting?: LookProps['lighting']
  bestSided?: boolean
  doubleSided?: boolean
  alphaBlend?: boolean
  bendCenter?: PlantWind['center']
}

export interface FoliageProps<Model = object, Texture = object> extends PlacementProps, LookProps {
  /** A built-in plant. Give one of `type`, `src`, `model` and `shape`. @defaultValue none */
  type?: SpeciesName
  /** The URL of a glTF file. @defaultValue none */
  src?: string
  /** Your own object. It is neither changed nor disposed of. @defaultValue none */
  model?: Model
  /** A mesh as plain data, such as `readNelShape` gives. @defaultValue none */
  shape?: PlantShape
  /** The texture of a `shape`, cut out by its alpha: a URL or a texture. @defaultValue none */
  map?: string | Texture
  /** Multiplies the drawn size alone, for a model in other units. @defaultValue 1 */
  modelScale?: number
  /** Names of the model's nodes that are its levels of detail, finest first. @defaultValue generated from the model */
  lods?: readonly string[]
}
