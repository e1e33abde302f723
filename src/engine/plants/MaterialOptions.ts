import type { LookProps } from '../../core/description/types'
import type { PlantSeason } from '../environment/Seasons'
import { parseAutumnColor } from './colors'
import type { PlantHooks } from './PlantHooks'

/** How a plant is lit and blended. Plants with the same options and the same texture share their draws. */
export interface MaterialOptions {
  lighting: NonNullable<LookProps['lighting']>
  /** If it is undefined, the `side` of the plant's own materials applies. */
  doubleSided: boolean | undefined
  alphaBlend: boolean
  castShadow: boolean
  receiveShadow: boolean
  hooks?: PlantHooks
  season?: PlantSeason
}

export function lightingOf({ lighting, alphaBlend }: LookProps): MaterialOptions['lighting'] {
  return lighting ?? (alphaBlend ? 'baked' : 'dynamic')
}

export function materialOptionsOf(props: LookProps, name: string): MaterialOptions {
  const { alphaBlend = false, castShadow = false, receiveShadow = true } = props
  const lighting = lightingOf(props)
  const refuse = (mix: string, remedy: string) => {
    throw new Error(`Sward: the plant "${name}" has ${mix}, which do not go together. ${remedy}.`)
  }
  if (alphaBlend && lighting === 'dynamic')
    refuse('alphaBlend and lighting="dynamic"', "Use lighting 'baked' or 'unlit'")
  if (alphaBlend && props.doubleSided === false) refuse('alphaBlend and doubleSided={false}', 'Remove doubleSided')
  if (props.bestSided && lighting !== 'baked')
    refuse(`bestSided and lighting="${lighting}"`, "Use lighting 'baked', or remove bestSided")
  // It is checked here, so that a misspelt value does not wait for a `<Season>` to be reported.
  parseAutumnColor(props.season, name)
  return { lighting, doubleSided: alphaBlend || props.doubleSided, alphaBlend, castShadow, receiveShadow }
}
