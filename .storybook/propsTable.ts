import type { Args, StoryContext } from '@storybook/react-vite'
import type { StrictArgTypes } from 'storybook/internal/types'
import * as sward from 'sward'
import * as editor from 'sward/editor'
import { withoutUndefined } from '../src/core/description/defaults'
import { PropControls, type Prop } from './PropControls'

/** From `scripts/componentProps.js`, by way of Vite's `define`. */
declare const SWARD_COMPONENTS: { name: string; description: string; props: Prop[] }[]

type Story = Pick<StoryContext, 'component' | 'parameters' | 'initialArgs' | 'argTypes'>

/** React's own props, and those that only saved landscapes need, end a table in this order. */
const LAST = ['layers', 'clearings', 'edits', 'version', 'children', 'ref']

const components = SWARD_COMPONENTS
const exported: Record<string, unknown> = { ...sward, ...editor }
const documentationOf = (component: unknown) => components.find(({ name }) => exported[name] === component)

export const extractComponentDescription = (component: unknown) => documentationOf(component)?.description

/** A component's page has a control for every prop. Other stories have one for each of their `args` and `props`. */
export function controlsOf({ component, parameters, initialArgs }: Story): PropControls {
  const { name = '', props = [] } = documentationOf(component ?? exported[parameters.propsOf]) ?? {}
  const shown = props.filter(({ name }) => component || name in initialArgs || parameters.props?.includes(name))
  return new PropControls(
    name,
    shown.sort((a, b) => LAST.indexOf(a.name) - LAST.indexOf(b.name)),
  )
}

/** What a story says of a control itself comes before what the library says. */
export function addPropControls(story: Story): StrictArgTypes {
  const rows = controlsOf(story).argTypes()
  for (const [name, own] of Object.entries(story.argTypes)) rows[name] = { ...rows[name], ...own }
  return rows
}

export function addDefaultArgs(story: Story): Args {
  const controls = controlsOf(story)
  return withoutUndefined({ ...controls.defaultArgs(story.initialArgs), ...controls.toArgs(story.initialArgs) })
}
