import { useFrame, useThree } from '@react-three/fiber'
import type { Meta } from '@storybook/react-vite'
import { useEffect, useState } from 'react'
import { CascadedShadows, Foliage, Terrain } from 'sward'
import { CSM } from 'three/examples/jsm/csm/CSM.js'
import type { Story } from '../support'

function Cascades() {
  const camera = useThree((state) => state.camera)
  const parent = useThree((state) => state.scene)
  const [csm, setCsm] = useState<CSM>()
  useEffect(() => {
    const created = new CSM({ camera, parent, cascades: 2, maxFar: 30, shadowMapSize: 1024 })
    // eslint-disable-next-line react-hooks/set-state-in-effect -- A CSM adds its lights to the scene as it is made.
    setCsm(created)
    return () => {
      created.remove()
      created.dispose()
    }
  }, [camera, parent])
  useFrame(() => csm?.update())
  return <CascadedShadows csm={csm} />
}

export default { title: 'Components/CascadedShadows', component: CascadedShadows, tags: ['autodocs'] } satisfies Meta

/** The ferns' shadows come from two cascades. The scene has no sun of its own, which would count as a third. */
export const Example: Story = {
  parameters: { stage: { camera: [0, 3, 8], daylight: false, shadows: true } },
  render: () => (
    <>
      <color attach="background" args={['#c9ddee']} />
      <hemisphereLight />
      <Terrain height={0} size={24}>
        <Foliage type="fern" density={0.3} population={{ technique: 'grid' }} castShadow />
        <Cascades />
      </Terrain>
    </>
  ),
}
