import type { Decorator, Preview } from '@storybook/react-vite'
import { CanvasOverrides } from '../stories/support'
import { extractArgTypes, extractComponentDescription } from './propsTable'

const IN_DOCS = { style: { height: 360 } }

/** A stage fills the window, which on a docs page would push the props table out of sight. */
const fitDocsPage: Decorator = (Story, { viewMode }) => (
  <CanvasOverrides value={viewMode === 'docs' ? IN_DOCS : {}}>
    <Story />
  </CanvasOverrides>
)

const preview: Preview = {
  decorators: [fitDocsPage],
  parameters: {
    layout: 'fullscreen',
    controls: { expanded: true },
    docs: { extractArgTypes, extractComponentDescription },
  },
}

export default preview
