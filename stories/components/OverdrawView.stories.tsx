import type { Meta } from '@storybook/react-vite'
import { Foliage, GrassLayer, OverdrawView, Terrain } from 'sward'
import { OVERDRAW_LEGEND } from '../parts/overdrawLegend'
import type { Story } from '../support'

export default { title: 'Components/OverdrawView', component: OverdrawView, tags: ['autodocs'] } satisfies Meta

/** The brighter a pixel, the more often it is shaded. The counts add to the background, so keep that black. */
export const Example: Story<typeof OverdrawView> = {
  parameters: { stage: { camera: [0, 1.7, 8], daylight: false }, legend: OVERDRAW_LEGEND },
  render: (args) => (
    <>
      <color attach="background" args={['black']} />
      <Terrain height={0} size={24}>
        <GrassLayer />
        <GrassLayer variant="cards" density={8} />
        <Foliage type="fern" density={2} population={{ technique: 'grid' }} />
        <OverdrawView {...args} />
      </Terrain>
    </>
  ),
}
