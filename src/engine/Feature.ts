import type { Matrix4, Object3D } from 'three'
import type { NamedLayer } from '../core/description/names'
import type { WaterDescription } from '../core/description/types'
import type { World } from '../core/World'
import type { TileTree } from '../streaming/TileTree'
import type { DrawStats } from './DrawStats'
import type { TerrainInput, TerrainOptions } from './input/TerrainInput'
import type { ErrorOwner, RenderContext } from './RenderContext'
import type { CameraView } from './view/CameraView'

/** Features are set in this order: the ground reads the environment, and plants stand on the ground. */
export const STAGES = ['environment', 'ground', 'plants'] as const

/** An optional part of a terrain. This is all that the engine knows about it. */
export interface Feature<Props = unknown> {
  readonly name: string
  readonly stage: (typeof STAGES)[number]
  /** A feature has a renderer if it draws, or if it changes the values that shaders read. */
  createRenderer?(context: RenderContext): FeatureRenderer<Props>
  /** A feature has a source if it reads the ground or the places of plants from objects in the scene. */
  createSource?(host: SourceHost): FeatureSource<Props>
}

/** Imports a feature that the props need when none of its components is mounted. */
export interface FeatureLoader {
  /** The name of the feature that it loads. */
  readonly name: string
  isNeeded(input: TerrainInput): boolean
  load(): Promise<Feature>
}

/** One mounted component of a feature. */
export interface FeatureUse<Props> {
  props: Props
  /** The empty group that the component renders. */
  marker: Object3D
}

export interface FeatureInput<Props = unknown> {
  world: World
  layers: readonly NamedLayer[]
  water?: readonly WaterDescription[]
  options: TerrainOptions
  /** The feature's mounted components, in JSX order. Plants are in `layers` instead. */
  uses: readonly FeatureUse<Props>[]
}

/** A feature's GPU objects on one terrain. It lives from the feature's first use until the terrain unmounts. */
export interface FeatureRenderer<Props = unknown> {
  /** The quadtrees that the engine should stream. After replacing the array outside `set`, call `context.refresh()`. */
  readonly trees?: readonly TileTree[]
  /** Whether `settled()` must wait for something besides tiles, assets and shaders. */
  readonly isBusy?: boolean
  /** Whether the wind moves anything that it draws. Under `frameloop="demand"`, the wind requests frames only then. */
  readonly showsWind?: boolean
  /** Takes new props. It is also called when an asset arrives. It may return another world for the later features. */
  set(input: FeatureInput<Props>): World | void
  /** Called once every feature has been set, for work that depends on later ones. */
  afterSet?(): void
  /** Called once a frame, outside three's render. It must allocate nothing. */
  update?(): void
  /** Fills the draw lists of the views that three is about to draw. It must allocate nothing. */
  prepare?(views: readonly CameraView[]): void
  addStats?(stats: DrawStats): void
  /** Redraws whatever only the GPU had, after a lost context. */
  restore?(): void
  dispose(): void
}

export interface SourceHost {
  /** The terrain's root object. Its local space is the ground's, and its parent is the terrain's group. */
  root: Object3D
  /** The source calls this when `describe` would return something new. */
  onChange(): void
  onError(error: unknown, owner?: ErrorOwner): void
}

/** Follows objects in the scene. It needs no GPU, so the handle can answer before the first frame. */
export interface FeatureSource<Props = unknown> {
  /** Returns the input with this feature's part added. */
  describe(input: TerrainInput, uses: readonly FeatureUse<Props>[]): TerrainInput
  /** Looks for changes in the scene, once a frame. */
  poll(): void
  /** Runs before each query on the handle, so that the result does not miss a change made since the last frame. */
  beforeQuery?(): void
  /** Runs a query about one point, during which `beforeQuery` need only look for changes that matter there. */
  queryPoint?<Result>(query: (x: number, z: number) => Result, x: number, z: number): Result
  /** Writes the transform from the ground's space to that of the terrain's group. */
  placeGround?(matrix: Matrix4): void
}

/** Returns the props of a component that a terrain may have only once. */
export function singleUse<Props>(uses: readonly FeatureUse<Props>[], component: string): Props | undefined {
  if (uses.length > 1) throw new Error(`Sward: this <Terrain> has ${uses.length} ${component} components. Keep one.`)
  return uses[0]?.props
}
