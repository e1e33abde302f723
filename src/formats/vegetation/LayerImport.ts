import { withoutAbsentPlants } from '../../core/description/absentPlants'
import { withoutUndefined } from '../../core/description/defaults'
import { validateLandscape } from '../../core/description/landscapeSchema'
import { claimName } from '../../core/description/names'
import type {
  FoliageProps,
  GrassProps,
  LayerDescription,
  PlantDescription,
  PlantShape,
} from '../../core/description/types'
import { SPECIES } from '../../core/species'
import { FormatError } from '../FormatError'
import { checkLayers } from '../landscape/checkLayers'
import { NameMap } from './NameMap'
import type { BuiltIn } from './standIns'

export interface ImportedLayers {
  /** From the bottom up, for `<Terrain layers>` and `createLandscape`. */
  layers: LayerDescription[]
  /** What has no exact equivalent, what was left out, and which built-in plants stand in. */
  notes: string[]
}

/** Props that override those from the file. */
export type PlantProps = FoliageProps | ({ kind?: 'grass' } & GrassProps)
/** What draws one of a file's plants: a built-in type, 'grass' for cards, a shape, or props such as `{ src }`. */
export type PlantChoice = BuiltIn | PlantShape | PlantProps
export type Look = ({ kind: 'grass' } & GrassProps) | ({ kind?: 'foliage' } & FoliageProps)

function builtIn(name: BuiltIn): Look {
  return name === 'grass' ? { kind: 'grass', variant: 'cards' } : { type: name }
}

function propsOf(choice: PlantChoice, label: string): PlantProps {
  if (typeof choice === 'object' && choice !== null && !('isObject3D' in choice) && !('isTexture' in choice))
    return 'positions' in choice ? { shape: choice } : withoutUndefined(choice)
  if (typeof choice === 'string' && (choice === 'grass' || Object.hasOwn(SPECIES, choice))) return builtIn(choice)
  throw new FormatError(
    `the option plants has an entry for "${label}" that is not a built-in plant, a shape or props`,
    `Use { src }, { model }, { map }, or one of grass, ${Object.keys(SPECIES).join(', ')}`,
  )
}

/**
 * The state that the Ember and NeL importers share: their notes, the names that are taken, and the user's `plants`
 * option.
 */
export class LayerImport {
  private readonly notes = new Set<string>()
  private readonly names = new Set<string>()
  private readonly plants: NameMap<PlantChoice>

  constructor(plants?: Readonly<Record<string, PlantChoice>>) {
    this.plants = new NameMap('plants', plants)
  }

  note(text: string): void {
    this.notes.add(text)
  }

  /** Names are unique across both layers and plants, since a brush's `target` may be either. */
  uniqueName(stem: string): string {
    return claimName(this.names, stem)
  }

  /**
   * Returns the user's choice for the first of `names` that has one. If it gives no model, `standIn` is used as the
   * model.
   */
  lookFor(names: readonly string[], standIn: BuiltIn): { look: Look; isStandIn: boolean } {
    const choice = this.plants.get(...names)
    const props = choice === undefined ? {} : propsOf(choice, names[0])
    if (['type', 'src', 'model', 'shape'].some((key) => key in props)) return { look: props as Look, isStandIn: false }
    if ('map' in props || ('kind' in props && props.kind === 'grass'))
      return { look: { ...builtIn('grass'), ...props } as Look, isStandIn: false }
    this.note(`"${names[0]}" is drawn as the built-in ${standIn}, since the option plants has no model for it.`)
    return { look: { ...builtIn(standIn), ...props } as Look, isStandIn: true }
  }

  /** Validates one plant, so that an error can give its place in the file. */
  validatePlant(plant: PlantDescription, place: string): PlantDescription {
    try {
      const alone = { layers: [{ plants: [plant] }] }
      validateLandscape(alone)
      // The other plants that it names are checked in `finish`, when all of them are known.
      checkLayers(withoutAbsentPlants(alone).layers!)
    } catch (cause) {
      const problem = (cause as Error).message.replace(/^Sward: (the description layers\[0]\.plants\[0]\.?)?|\.$/g, '')
      throw new FormatError(`"${plant.name}" at ${place} cannot be planted`, `Cause: ${problem.trim()}`, { cause })
    }
    return withoutUndefined(plant)
  }

  finish(layers: LayerDescription[]): ImportedLayers {
    checkLayers(layers)
    return { layers, notes: [...this.notes, ...this.plants.unusedNotes()] }
  }
}
