import type { ThreeElements } from '@react-three/fiber'
import type { Ref } from 'react'
import type { Material } from 'three'
import * as v from 'valibot'
import { checkGroundProps } from '../core/description/checkGroundProps'
import { withoutUndefined } from '../core/description/defaults'
import { between, flag, has, integer, oneOf, optionalFields, validate } from '../core/description/fields'
import { landscapeFields, validateLandscape } from '../core/description/landscapeSchema'
import type { LandscapeDescription } from '../core/description/types'
import type { Edit } from '../core/edits/editTypes'
import type { TerrainHandle } from '../engine/handle/TerrainHandle'
import type { TerrainOptions } from '../engine/input/TerrainInput'
import type { ObjectOrRef } from '../engine/scene/ObjectOrRef'
import { defaultWorkerCount } from '../streaming/builders/Builders'
import { objectOrRef } from './objectOrRef'

const QUALITIES = { low: 0.4, medium: 1, high: 1.5, still: Infinity }

interface OptionProps {
  /** Your own object as the ground, or a ref to it; null waits. You draw it, and plants follow it. @defaultValue none */
  surface?: ObjectOrRef
  /** Lays the grass's colour over a `surface` or a `material`, where the grass grows. @defaultValue true */
  tintSurface?: boolean
  /** Replaces the ground's material, and is used untouched. @defaultValue soil, rock and the layers' colours */
  material?: Material
  /** False grows the plants alone, for a floor of your own. @defaultValue true */
  drawGround?: boolean
  /** Whether the ground casts shadows. @defaultValue true */
  castShadow?: boolean
  /** Whether the ground receives shadows. @defaultValue true */
  receiveShadow?: boolean
  /** Metres to which the ground is drawn. @defaultValue as far as the camera sees */
  viewDistance?: number
  /** 0..0.9: shifts the plants' range along the view. At 0.5 they reach 1.5× as far ahead and half as far behind. @defaultValue 0 */
  viewBias?: number
  /** An object, or a ref to one, to stream around. @defaultValue the camera */
  viewer?: ObjectOrRef
  /** Workers that build tiles; 0 builds them in time slices on the main thread. @defaultValue 1 to 3, by the cores */
  workers?: number
  /** Multiplies the distances at which detail falls: 0.4, 1 and 1.5 by name. Below 0.5, textures shrink too. 'still' fills the memory budget, for one picture. @defaultValue 'medium' */
  quality?: keyof typeof QUALITIES | number
  /** Mebibytes that the plants in range may take. Beyond it the costliest thin from afar, with a warning. @defaultValue 128 */
  memoryBudget?: number
}

export interface TerrainCallbacks {
  /** Called once, when everything in view is first drawable. */
  onReady?(terrain: TerrainHandle): void
  /** Called as tiles and files arrive, with a share that rises to 1 and starts again when more is needed. */
  onProgress?(share: number): void
  /** Called with an error that arises while streaming, before it is thrown to the nearest error boundary. An elevation tile that fails is only reported, and the rest keeps drawing. */
  onError?(error: Error): void
  /** Called with each of your own edits, undos and redos, as small JSON for `applyEdit` elsewhere. */
  onEdit?(edit: Edit): void
}

export type GroupProps = Omit<ThreeElements['group'], 'ref' | 'layers' | 'args' | keyof OptionProps>

export interface TerrainProps extends LandscapeDescription, OptionProps, TerrainCallbacks, GroupProps {
  /** Gives the terrain's handle, for heights, plants, edits and `settled()`. */
  ref?: Ref<TerrainHandle>
}

const optionFields = {
  surface: objectOrRef,
  tintSurface: flag,
  material: v.custom((input) => has(input, 'isMaterial'), 'use a three.js Material, not a JSX element'),
  drawGround: flag,
  castShadow: flag,
  receiveShadow: flag,
  viewDistance: between(1, 1e6, 'metres'),
  viewBias: between(0, 0.9),
  viewer: objectOrRef,
  workers: integer(0, 32),
  memoryBudget: between(1, 4096, 'mebibytes'),
  quality: v.lazy((input) => (typeof input === 'number' ? between(0.05, 8) : oneOf(Object.keys(QUALITIES)))),
} satisfies Record<keyof OptionProps, v.GenericSchema>

/** Sorts a terrain's props into what describes the landscape, how it is shown, and what belongs to its group. */
export function splitProps(props: Omit<TerrainProps, keyof TerrainCallbacks | 'ref' | 'children'>) {
  const entries = Object.entries(withoutUndefined(props))
  const pick = (keep: (key: string) => boolean) => Object.fromEntries(entries.filter(([key]) => keep(key)))
  return {
    description: pick((key) => key in landscapeFields) as LandscapeDescription,
    options: pick((key) => key in optionFields) as OptionProps,
    group: pick((key) => !(key in landscapeFields || key in optionFields)) as GroupProps,
  }
}

export function checkDescription(description: LandscapeDescription, hasSurface: boolean): void {
  validateLandscape(description, '<Terrain>')
  checkGroundProps(description, hasSurface)
}

export function completeOptions(options: OptionProps): TerrainOptions {
  validate(optionalFields(optionFields), options, '<Terrain>')
  const { quality = 'medium' } = options
  const defaults = {
    tintSurface: true,
    drawGround: true,
    castShadow: true,
    receiveShadow: true,
    viewBias: 0,
    memoryBudget: 128,
    workers: defaultWorkerCount(),
  }
  return { ...defaults, ...options, quality: typeof quality === 'number' ? quality : QUALITIES[quality] }
}
