import type { Decorator, Preview } from '@storybook/react-vite'
import { useArgs } from 'storybook/preview-api'
import { addDefaultArgs, addPropControls, extractComponentDescription } from './propsTable'
import { loadRenderer, RENDERERS } from './renderers'
import { StoryPage } from './StoryPage'

/** The page calls the story's `render` itself, inside the canvas and with the props that are in force. */
const WithStoryPage: Decorator = (_, context) => {
  const [, updateArgs] = useArgs()
  return <StoryPage key={context.loaded.renderer.name} context={context} updateArgs={updateArgs} />
}

export default {
  decorators: [WithStoryPage],
  loaders: [async ({ globals }) => ({ renderer: await loadRenderer(globals.renderer) })],
  initialGlobals: { renderer: 'webgl' },
  globalTypes: {
    renderer: {
      description: 'Renderer',
      toolbar: { items: Object.entries(RENDERERS).map(([value, title]) => ({ value, title })), dynamicTitle: true },
    },
  },
  argTypesEnhancers: [addPropControls],
  argsEnhancers: [addDefaultArgs],
  parameters: {
    layout: 'fullscreen',
    controls: { expanded: true, disableSaveFromUI: true },
    docs: {
      extractComponentDescription,
      // The tables come from `addPropControls`.
      extractArgTypes: null,
      codePanel: true,
      source: { type: 'dynamic', language: 'tsx' },
    },
  },
} satisfies Preview & Record<string, unknown>
