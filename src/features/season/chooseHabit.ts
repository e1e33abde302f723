import type { FoliageProps, GrassProps, LookProps } from '../../core/description/types'
import { parseAutumnColor } from '../../engine/plants/colors'
import type { PlantModel } from '../../species/PlantModel'
import { describeModel, isEvergreenName } from './describeModel'
import {
  BROADLEAF,
  BUSH,
  EVERGREEN,
  GRASS_HABITS,
  HERB,
  Leaves,
  LIFELESS,
  MEADOW,
  SPECIES_HABITS,
  type Habit,
} from './habits'

/** Applies a plant's `season` prop to its `own` habit. `deciduous` is its habit under `season="deciduous"`. */
function withProp({ season, name }: LookProps & { name?: string }, own: Habit, deciduous: Habit): Habit {
  if (season === undefined) return own
  if (season === false) return { ...LIFELESS, snow: 0 }
  if (season === 'evergreen') return { ...EVERGREEN, leaves: deciduous.leaves, sinking: own.sinking }
  if (season === 'deciduous') return deciduous
  return { ...deciduous, autumn: parseAutumnColor(season, name)!.getHex(), fading: 1, variety: 0.5 }
}

export function grassHabit(props: GrassProps): Habit {
  const own = GRASS_HABITS[props.preset ?? 'meadow'] ?? MEADOW
  return withProp(props, own, own.fading < 0.5 ? MEADOW : own)
}

/** The names that may tell a user's plant's species, from the most telling to the least. */
function namesOf({ name, variants = [], model, src }: FoliageProps, partNames: string[]) {
  const nodes = variants.map((variant) => (typeof variant === 'object' ? variant.node : String(variant)))
  return [name, ...nodes, ...partNames, (model as { name?: string } | undefined)?.name, src?.split('/').at(-1)]
}

export function foliageHabit(props: FoliageProps, model: PlantModel): Habit {
  const { isTree, hasLeaves, hasWood, hasLooseLeaves, isConical, names } = describeModel(model)
  const listed = props.type && SPECIES_HABITS[props.type]
  // A solid crown only changes its colour, since dropping any of it would leave holes.
  const woody = { ...(isTree ? BROADLEAF : BUSH), dropsLeaves: hasLooseLeaves }
  const deciduous = listed?.fading === 1 ? listed : isTree || hasWood || listed ? woody : HERB
  const isEvergreen = isEvergreenName(namesOf(props, names)) ?? (isTree && isConical)
  const guessed = isEvergreen ? withProp({ season: 'evergreen' }, deciduous, deciduous) : deciduous
  const habit = withProp(props, listed ?? (hasLeaves || props.type ? guessed : LIFELESS), deciduous)
  // A flowering plant keeps its months of bloom when its `season` prop is 'evergreen' or 'deciduous'.
  const flowers = listed?.bloom && listed.leaves > Leaves.bush && props.season !== false
  return {
    ...habit,
    ...(isTree && habit.leaves !== Leaves.none && { leaves: Leaves.marked }),
    ...(flowers && { leaves: listed.leaves, bloom: listed.bloom }),
    modelScale: props.modelScale,
    hasFaceNormals: !model.volumeNormals,
  }
}
