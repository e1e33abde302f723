import { OrbitControls } from '@react-three/drei'
import type { Meta } from '@storybook/react-vite'
import { Foliage, GrassLayer, Terrain, TerrainLayer } from 'sward'
import { TerrainControls } from 'sward/editor'
import type { Story } from '../support'
import { FileViewer } from './FileViewer'

export default { title: 'Editor' } satisfies Meta

/** Add plants and layers, paint them, and export the result. Your work is still here after a reload. */
export const Vegetation: Story = {
  parameters: {
    stage: { camera: [3, 4, 13] },
    hint: 'Drag to orbit. Open “edit” to change the plants, and “brush” to paint them.',
  },
  render: () => (
    <>
      <Terrain seed={13}>
        <TerrainLayer name="meadow">
          <GrassLayer />
          <Foliage type="fern" />
          <Foliage type="flower" />
        </TerrainLayer>
        <TerrainLayer
          name="path"
          color="#8a7355"
          areas={[
            {
              path: [
                [6, 14],
                [1, 3],
                [-2, -8],
                [4, -30],
              ],
              width: 1.8,
            },
          ]}
        />
        <TerrainControls storageKey="vegetation editor" />
      </Terrain>
      <OrbitControls makeDefault target={[0, 1, 0]} maxPolarAngle={1.55} />
    </>
  ),
}

/** A heightmap, a mask, a card image, an Ember or NeL file, a landscape, saved edits or a glTF. Nothing leaves the page. */
export const YourFiles: Story = {
  parameters: { stage: false, hint: 'Drop a file anywhere. Drag to orbit, and scroll to come closer.' },
  render: () => <FileViewer />,
}
