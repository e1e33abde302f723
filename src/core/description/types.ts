import type { ColorValue, FileSource, Point } from './basicTypes'
import type { Area, Rule } from './coverageTypes'
import type { GroundProps } from './groundTypes'
import type { FoliageProps, GrassProps } from './lookTypes'
import type { Mask, PartNames, PlacementProps } from './placementTypes'
import type { WaterDescription } from './waterTypes'

export type * from './basicTypes'
export type * from './coverageTypes'
export type * from './groundTypes'
export type * from './lookTypes'
export type * from './placementTypes'
export type * from './waterTypes'

export type PlantDescription =
  ({ kind: 'grass' } & GrassProps) | ({ kind?: 'foliage' } & FoliageProps) | ({ kind: 'scatter' } & PlacementProps)

export type LayerPreset = 'soil' | 'rock' | 'scree' | 'gravel' | 'sand' | 'mud' | 'snow' | 'litter'

export interface LayerProps<Texture = object> {
  /** Unique among the layers. @defaultValue 'layer', numbered when repeated */
  name?: string
  /** A generated material for the ground. The maps below replace its parts. @defaultValue none */
  preset?: LayerPreset
  /** Colours the ground. It multiplies `map`, and becomes the average colour of a `preset`. @defaultValue none */
  color?: ColorValue
  /** Textures the ground: an image's URL, or a texture. @defaultValue none */
  map?: string | Texture
  /** A tangent-space normal map, whose green points up the image, as in three. @defaultValue none */
  normalMap?: string | Texture
  /** The roughness, in its green channel. Smooth parts get highlights. @defaultValue none */
  roughnessMap?: string | Texture
  /** The ambient occlusion, in its red channel. @defaultValue none */
  aoMap?: string | Texture
  /** The height, in its red channel, by which the layer blends with others. It moves no vertex. @defaultValue none */
  displacementMap?: string | Texture
  /** Metres that one repeat of the maps or the preset spans. @defaultValue 4, or the preset's own */
  mapSize?: number
  /** 'random' shifts each repeat, so that no pattern shows. 'regular' lays an exact grid from above, with one repeat centred on the origin. @defaultValue 'random' */
  tiling?: 'random' | 'regular'
  /** The heights and slopes that the layer covers. @defaultValue everywhere */
  rule?: Rule
  /** An image or vertex attribute that gives the coverage. @defaultValue none */
  mask?: Mask
  /** On a `surface`: the names of the meshes or materials that it and its plants keep to. @defaultValue everywhere */
  on?: PartNames
  /** Paths, polygons and circles that the layer covers. With a `rule` or `mask`, it lies where all of them agree. @defaultValue everywhere */
  areas?: readonly Area[]
  /** The name of an earlier layer. This one lies only where that one does. @defaultValue none */
  within?: string
  /** Whether it hides the plants of the layers below it, or the names of those that it hides. @defaultValue true */
  hides?: boolean | string | readonly string[]
}

export interface LayerDescription extends LayerProps {
  plants?: readonly PlantDescription[]
}

/** Ground that stays bare: what the outlines wind around, and `margin` metres more. */
export interface ClearingDescription {
  outlines: readonly (readonly Point[])[]
  margin?: number
}

/** A whole landscape, as plain data. */
export interface LandscapeDescription extends GroundProps {
  /** The version of this format. @defaultValue 1 */
  version?: number
  /** The layers and their plants as data, from the bottom up. @defaultValue none */
  layers?: readonly LayerDescription[]
  /** A sea, lakes and rivers as data, each with the props of `<Water>`. @defaultValue none */
  water?: readonly WaterDescription[]
  /** Outlines within which nothing grows. @defaultValue none */
  clearings?: readonly ClearingDescription[]
  /** What `saveEdits()` gave: its bytes, or their URL. @defaultValue none */
  edits?: FileSource
}

export interface Plant {
  /** Unique in the landscape, and the same wherever and whenever it is computed. */
  id: string
  position: [x: number, y: number, z: number]
  normal: [x: number, y: number, z: number]
  /** Radians. */
  yaw: number
  /** The horizontal scale. */
  scale: number
  verticalScale: number
  variant: number
  /** Only built-in trees and deadwood have it. */
  trunk?: Trunk
}

/** A cylinder that stands on the plant's position, in metres, with the plant's scale applied. */
export interface Trunk {
  radius: number
  /** To the top of the tree. */
  height: number
  /** Only a fallen log has it. The log lies along the plant's X axis, which `yaw` turns, centred on its position. */
  length?: number
}
