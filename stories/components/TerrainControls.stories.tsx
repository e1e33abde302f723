import type { Meta } from '@storybook/react-vite'
import { GrassLayer, Terrain } from 'sward'
import { TerrainControls } from 'sward/editor'
import type { Story } from '../support'

export default { title: 'Components/TerrainControls', component: TerrainControls, tags: ['autodocs'] } satisfies Meta

/** The panel edits this terrain. Move its sliders, or open “edit” to add plants and layers. */
export const Example: Story<typeof TerrainControls> = {
  parameters: { stage: { camera: [0, 3, 8] } },
  render: (args) => (
    <Terrain height={0} size={24}>
      <GrassLayer />
      <TerrainControls {...args} />
    </Terrain>
  ),
}
