import type { ArgTypes } from '@storybook/react-vite'
import * as sward from 'sward'
import * as editor from 'sward/editor'

interface Prop {
  name: string
  description: string
  defaultValue: string
  isRequired: boolean
  type: string
  kinds: string[]
  options: string[]
}

/** From `scripts/componentProps.js`, by way of Vite's `define`. */
declare const SWARD_COMPONENTS: { name: string; description: string; props: Prop[] }[]

const exported: Record<string, unknown> = { ...sward, ...editor }
const documentationOf = (component: unknown) => SWARD_COMPONENTS.find(({ name }) => exported[name] === component)

/** A prop that takes several kinds of value gets the control of the simplest. */
function controlOf({ name, type, kinds, options }: Prop): ArgTypes[string] {
  if (name === 'children') return { control: false }
  if (type.includes('ColorValue')) return { control: { type: 'color' } }
  if (kinds.includes('option')) return { control: { type: 'select' }, options }
  if (kinds.includes('boolean')) return { control: { type: 'boolean' } }
  if (kinds.includes('number')) return { control: { type: 'number' } }
  if (kinds.includes('string')) return { control: { type: 'text' } }
  return { control: kinds.some((kind) => kind !== 'opaque') && { type: 'object' } }
}

export const extractComponentDescription = (component: unknown) => documentationOf(component)?.description

export function extractArgTypes(component: unknown): ArgTypes {
  const rows = (documentationOf(component)?.props ?? []).map((prop) => [
    prop.name,
    {
      name: prop.name,
      description: prop.description,
      type: { name: 'other', value: prop.type, required: prop.isRequired },
      table: { type: { summary: prop.type }, defaultValue: { summary: prop.defaultValue.replaceAll('`', '') } },
      ...controlOf(prop),
    },
  ])
  return Object.fromEntries(rows)
}
