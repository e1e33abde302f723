import type { Args, StoryObj } from '@storybook/react-vite'
import type { ReactNode } from 'react'
import type * as sward from 'sward'
import type * as editor from 'sward/editor'
import { Stage, type StageProps } from './Stage'
import { useOuterKeys } from './useOuterKeys'

export interface StoryParameters<Props = Args> {
  /** The component whose props the arguments are. Their controls get its ranges, defaults and checks. */
  propsOf?: keyof typeof sward | keyof typeof editor
  /** Props that have a control, besides those in `args`. They start at their defaults. */
  props?: (keyof Props)[]
  /** The canvas and the daylight around the scene. False is for a scene that brings its own canvas. */
  stage?: StageProps | ((args: Props) => StageProps) | false
  /** The colour of each thing that the picture shows by colour. */
  legend?: Record<string, string>
  /** How to move about in the picture, or work it. */
  hint?: string
  /** Arguments that make the scene cheaper for the test that draws every story. */
  testArgs?: Partial<Props>
}

/** A story whose `render` gives what is inside the canvas. See docs/stories.md. */
export type Story<Of = object> = Omit<StoryObj<Of>, 'parameters'> & {
  parameters?: StoryParameters<Of extends (props: infer Props) => unknown ? Props : Of>
}

export const stageOf = ({ stage = {} }: StoryParameters, args: Args) =>
  typeof stage === 'function' ? stage(args) : stage

/** Puts a story's scene on the stage that its parameters ask for. */
export function StoryStage(props: { parameters?: StoryParameters; args: Args; children: ReactNode }) {
  useOuterKeys()
  const stage = stageOf(props.parameters ?? {}, props.args)
  return stage ? <Stage {...stage}>{props.children}</Stage> : props.children
}
