import type { Args, StoryContext } from '@storybook/react-vite'
import { Component, useEffect, useState, type FunctionComponent, type ReactNode } from 'react'
import { emitTransformCode } from 'storybook/preview-api'
import { sameData } from '../src/core/sameData'
import { CanvasOverrides, stageOf, StoryStage } from '../stories/support'
import { Entry } from '../stories/support/Entry'
import { controlsOf } from './propsTable'
import type { StoryRenderer } from './renderers'
import { shownCode } from './shownCode'
import { StoryCaption } from './StoryCaption'
import { initialState, outdatedArgs, withArgs, withError, withFailure } from './storyState'
import './storyPage.css'

class Boundary extends Component<{ onError(error: unknown): void; children: ReactNode }> {
  override state = { hasFailed: false }
  static getDerivedStateFromError = () => ({ hasFailed: true })
  override componentDidCatch = (error: unknown) => this.props.onError(error)
  override render = () => (this.state.hasFailed ? null : this.props.children)
}

/** Draws a story with the last props that worked, says why newer ones did not, and publishes its code. */
export function StoryPage({ context, updateArgs }: { context: StoryContext; updateArgs(args: Args): void }) {
  const { args, initialArgs, parameters, viewMode } = context
  const renderer: StoryRenderer = context.loaded.renderer
  const Scene = context.originalStoryFn as FunctionComponent
  const [controls] = useState(() => controlsOf(context))
  const [state, setState] = useState(() => withArgs(initialState(controls, initialArgs), controls, args))
  if (!sameData(args, state.args)) setState(withArgs(state, controls, args))
  const props = state.accepted.at(-1)

  useEffect(() => {
    const outdated = outdatedArgs(state, controls)
    if (Object.keys(outdated).length > 0) updateArgs(outdated)
  }, [state, controls, updateArgs])

  useEffect(() => {
    if (!props) return
    let isCurrent = true
    shownCode(parameters.source, props, stageOf(parameters, props), renderer.name).then((code) => {
      if (isCurrent) void emitTransformCode(code, context)
    })
    return () => void (isCurrent = false)
  }, [context, parameters, props, renderer.name])

  // What an event handler throws, as a brush does when its mode does not suit its target, reaches no boundary.
  useEffect(() => {
    const report = ({ error, message }: ErrorEvent) =>
      message.includes('Sward:') && setState((last) => withError(last, error))
    window.addEventListener('error', report)
    return () => window.removeEventListener('error', report)
  }, [])

  return (
    <figure className={`sward-story sward-in-${viewMode} sb-unstyled`}>
      <div className="sward-picture">
        <Entry value={renderer.entry}>
          <CanvasOverrides value={renderer.canvas}>
            <StoryStage parameters={parameters} args={props ?? initialArgs}>
              <Boundary key={state.failures} onError={(error) => setState((last) => withFailure(last, error))}>
                {props && <Scene {...props} />}
              </Boundary>
            </StoryStage>
          </CanvasOverrides>
        </Entry>
      </div>
      {state.error && <p role="alert">{state.error}</p>}
      <StoryCaption
        // A docs page prints the description itself.
        description={viewMode === 'docs' ? undefined : parameters.docs?.description?.story}
        legend={parameters.legend}
        hint={parameters.hint}
      />
    </figure>
  )
}
