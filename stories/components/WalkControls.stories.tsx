import type { Meta } from '@storybook/react-vite'
import { GrassLayer, Terrain, WalkControls } from 'sward'
import { WALK_HINT, type Story } from '../support'

export default { title: 'Components/WalkControls', component: WalkControls, tags: ['autodocs'] } satisfies Meta

/** The camera stays at eye height over the hills. Switch on `fly`, and rise with E. */
export const Example: Story<typeof WalkControls> = {
  parameters: { hint: WALK_HINT },
  render: (args) => (
    <Terrain>
      <GrassLayer />
      <WalkControls {...args} />
    </Terrain>
  ),
}
