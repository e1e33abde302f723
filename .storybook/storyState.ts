import type { Args } from '@storybook/react-vite'
import { withoutUndefined } from '../src/core/description/defaults'
import { sameData } from '../src/core/sameData'
import type { PropControls } from './PropControls'

export interface StoryState {
  /** What the controls show. */
  args: Args
  /** The props that the story or the user chose. The other controls follow their defaults. */
  chosen: Args
  /** Each set of props that passed the checks. The last is in force, and the others are there to fall back on. */
  accepted: Args[]
  error?: string
  /** Counts the times that the scene threw, and had to be mounted again. */
  failures: number
}

const filter = (values: Args, keep: (name: string) => boolean) =>
  Object.fromEntries(Object.entries(values).filter(([name]) => keep(name)))

const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error))

export function initialState(controls: PropControls, args: Args): StoryState {
  const chosen = controls.withoutDefaults(controls.toProps(args))
  return { args, chosen, accepted: [chosen], failures: 0 }
}

/** Props that the checks refuse never reach the scene, so it keeps its camera and whatever was painted. */
export function withArgs(state: StoryState, controls: PropControls, args: Args): StoryState {
  const changed = filter(
    controls.toProps({ ...state.args, ...args }),
    (name) => !sameData(args[name], state.args[name]),
  )
  // Storybook removes an argument that is cleared.
  for (const name in changed) if (!(name in args)) changed[name] = undefined
  const all = { ...state.chosen, ...changed }
  const needed = controls.withoutDefaults(all)
  const next = { ...state, args, chosen: filter(all, (name) => name in needed || !(name in changed)) }
  const props = withoutUndefined(needed)
  try {
    controls.check(props)
  } catch (error) {
    return { ...next, error: messageOf(error) }
  }
  const isNew = !sameData(props, state.accepted.at(-1))
  return { ...next, accepted: isNew ? [...state.accepted, props] : state.accepted, error: undefined }
}

export const withError = (state: StoryState, error: unknown): StoryState => ({
  ...state,
  error: state.error ?? messageOf(error),
})

/** Some faults, such as a missing file, show only in the scene. It then goes back to the props before. */
export const withFailure = (state: StoryState, error: unknown): StoryState => ({
  ...withError(state, error),
  accepted: state.accepted.slice(0, -1),
  failures: state.failures + 1,
})

/** The controls whose defaults have moved, as `height` does with `preset`. */
export function outdatedArgs({ args, chosen, error }: StoryState, controls: PropControls): Args {
  const defaults = error ? {} : controls.defaultArgs(chosen)
  const [wanted, shown] = [defaults, args].map((values) => controls.toProps(values))
  return filter(defaults, (name) => !sameData(wanted[name], shown[name]))
}
