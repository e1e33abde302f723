import type { Texture } from 'three'
import { withDefaults, type CompletePlant } from '../../core/description/defaults'
import type { GrassProps } from '../../core/description/types'
import type { Preset } from '../../core/presets'
import { parseColor } from '../../engine/plants/colors'

export type CompleteGrass = CompletePlant<GrassProps<Texture>> & Omit<Preset, 'width'>

export const CARD_PROPS = ['map', 'alphaMap', 'atlas', 'billboard', 'crossed', 'trim'] as const

function checkModes(given: GrassProps, { variant, cardsFrom, billboard, crossed, name }: CompleteGrass): void {
  const problem = (text: string) => new Error(`Sward: the grass "${name}" ${text}.`)
  const hasCards = variant === 'cards' || cardsFrom !== undefined
  const unused = !hasCards && CARD_PROPS.find((prop) => given[prop] !== undefined)
  if (unused)
    throw problem(`has ${unused}, which only cards use. Add variant="cards" or cardsFrom, or remove ${unused}`)
  if (variant === 'cards' && cardsFrom !== undefined)
    throw problem('has cardsFrom, but is cards all the way. Remove one of variant and cardsFrom')
  if (billboard && crossed)
    throw problem(
      'has billboard and crossed, but a card that faces the camera would show its cross edge-on. Remove one',
    )
  const [columns, rows] = given.atlas ?? (given.map || given.alphaMap ? [1, 1] : [2, 2])
  if (given.variants && given.variants.length > (hasCards ? columns * rows : 1))
    throw problem(
      `has ${given.variants.length} variants, but only the cells of a card atlas are variants. Give one weight for each cell`,
    )
  if (given.atlas && !given.map && !given.alphaMap)
    throw problem('has an atlas but no map to cut up. Add a map, or remove atlas')
}

/**
 * Chooses the default colours. With a texture they are white, and a `color` without a `tipColor` gets a lighter tip.
 */
function colorsOf(given: GrassProps, props: CompleteGrass): Pick<CompleteGrass, 'color' | 'tipColor' | 'patchiness'> {
  const isPictured = Boolean(props.colorMap) || (props.variant === 'cards' && props.map !== undefined)
  const {
    color = isPictured ? 0xffffff : props.color,
    patchiness = isPictured ? Math.min(props.patchiness, 0.2) : props.patchiness,
  } = given
  if (given.tipColor !== undefined || (!isPictured && given.color === undefined))
    return { color, patchiness, tipColor: props.tipColor }
  const root = parseColor(color, `the color of "${props.name}"`)
  return {
    color,
    patchiness,
    tipColor: root.multiplyScalar(isPictured ? 1 : Math.min(2.2, 1 / Math.max(...root, 1e-3))).getHex(),
  }
}

/** Fills in the defaults, and refuses props that do not go together. */
export function completeGrass(given: GrassProps): CompleteGrass {
  const complete = withDefaults({ ...given, kind: 'grass' }) as CompleteGrass
  checkModes(given, complete)
  return { ...complete, ...colorsOf(given, complete) }
}
