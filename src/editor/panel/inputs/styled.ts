import * as plugin from 'leva/plugin'
import type { ComponentProps, FunctionComponent, JSX } from 'react'

type Styled = <Tag extends keyof JSX.IntrinsicElements>(
  tag: Tag,
  styles: Record<string, unknown>,
) => FunctionComponent<ComponentProps<Tag>>

/** Leva's `styled`, with a simpler type. TypeScript takes a minute to work out the type that leva declares. */
export const { styled } = plugin as unknown as { styled: Styled }
