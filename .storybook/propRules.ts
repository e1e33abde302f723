import type { Args } from '@storybook/react-vite'
import { partial, type GenericSchema } from 'valibot'
import { biomeSchema } from '../src/core/biomes/biomeLayers'
import { withDefaults } from '../src/core/description/defaults'
import { validate } from '../src/core/description/fields'
import { layerSchema } from '../src/core/description/landscapeSchema'
import { plantSchema } from '../src/core/description/plantSchema'
import { brushSchema } from '../src/core/edits/editSchema'
import { waterSchema } from '../src/core/water/waterSchema'
import { BRUSH_DEFAULTS } from '../src/editor/brush/Brush'
import { clearingSchema } from '../src/features/clearing/Clearing'
import { cloudShadowsSchema } from '../src/features/clouds/CloudShadows'
import { daylightSchema, DEFAULT_DAYLIGHT } from '../src/features/daylight/daylightSettings'
import { overdrawViewSchema } from '../src/features/overdraw/OverdrawView'
import { DEFAULT_SEASON, seasonSchema } from '../src/features/season/seasonSettings'
import { checkDescription, completeOptions, splitProps } from '../src/react/terrainProps'
import { trampleSchema } from '../src/features/trample/Trample'
import { walkControlsSchema } from '../src/features/walk/WalkControls'
import { windSchema } from '../src/engine/environment/windSchema'
import { completeGrass } from '../src/features/grass/completeGrass'
import { materialOptionsOf } from '../src/engine/plants/MaterialOptions'
import { DEFAULT_WIND } from '../src/engine/environment/WindState'

/**
 * Runs the library's own checks on a component's props, and returns the defaults that the library works out for them.
 * A default that it leaves out is read from the prop's `@defaultValue`.
 */
export type PropRule = (props: Args, subject: string) => Args | void

const bySchema =
  (schema: GenericSchema, defaults?: Args): PropRule =>
  (props, subject) => {
    validate(schema, props, subject)
    return defaults
  }

const plant =
  (kind: string, complete: (props: Args) => Args = withDefaults): PropRule =>
  (props, subject) => {
    validate(plantSchema, { ...props, kind }, subject)
    const name = props.name ?? props.type ?? kind
    const completed = complete({ ...props, kind, name })
    return { rotation: [0, 2 * Math.PI], ...completed, lighting: materialOptionsOf(completed, name).lighting }
  }

export const PROP_RULES: Partial<Record<string, PropRule>> = {
  Biome: bySchema(partial(biomeSchema())),
  Brush: ({ enabled, undoKeys, ...brush }, subject) =>
    bySchema(brushSchema, BRUSH_DEFAULTS)({ target: 'plant', ...BRUSH_DEFAULTS, ...brush }, subject),
  Clearing: bySchema(partial(clearingSchema)),
  CloudShadows: bySchema(cloudShadowsSchema),
  Daylight: bySchema(daylightSchema, DEFAULT_DAYLIGHT),
  Foliage: plant('foliage'),
  GrassLayer: plant('grass', (props) => ({ doubleSided: true, colorMap: false, ...completeGrass(props) })),
  OverdrawView: bySchema(partial(overdrawViewSchema)),
  Scatter: plant('scatter'),
  Season: bySchema(seasonSchema, DEFAULT_SEASON),
  Terrain(props) {
    const { description, options } = splitProps(props)
    checkDescription(description, false)
    // The library completes `quality` to a number, and its name reads better.
    const { quality, ...completed } = completeOptions(options)
    return completed
  },
  TerrainLayer: bySchema(layerSchema),
  Trample: bySchema(partial(trampleSchema)),
  WalkControls: bySchema(walkControlsSchema),
  Water(props, subject) {
    // A control finds its range by trying its prop alone, so a prop is checked as one of the kind of water that takes it.
    const isRiver = (props.width ?? props.speed) !== undefined
    const shape = isRiver ? { path: Array(2).fill([0, 0]) } : { areas: [{ center: [0, 0], radius: 1 }] }
    validate(waterSchema, (props.path ?? props.areas) ? props : { ...props, ...shape }, subject)
  },
  Wind: bySchema(windSchema, DEFAULT_WIND),
}
