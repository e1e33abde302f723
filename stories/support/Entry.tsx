import { createContext, createElement, use, type FunctionComponent } from 'react'

/** The exports of `sward/webgpu`, for the JSX inside it. It needs the plugin in scripts/switchEntry.js. */
export const Entry = createContext<Record<string, unknown> | undefined>(undefined)

/** Returns a component that gives way to the one of the same name in the `<Entry>` around it. */
export function switched(name: string, Own: FunctionComponent): FunctionComponent {
  function Switched(props: object) {
    return createElement((use(Entry)?.[name] as FunctionComponent | undefined) ?? Own, props)
  }
  return Object.assign(Switched, { displayName: name })
}
