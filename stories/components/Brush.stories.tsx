import type { Meta } from '@storybook/react-vite'
import { GrassLayer, Terrain } from 'sward'
import { Brush } from 'sward/editor'
import type { Story } from '../support'

export default { title: 'Components/Brush', component: Brush, tags: ['autodocs'] } satisfies Meta

/** Drag over the grass to erase it, or pick another `mode`. */
export const Example: Story<typeof Brush> = {
  args: { mode: 'erase' },
  parameters: { stage: { camera: [0, 3, 8] } },
  render: (args) => (
    <Terrain height={0} size={24}>
      <GrassLayer />
      <Brush {...args} />
    </Terrain>
  ),
}
