import { Canvas, useFrame, useThree } from '@react-three/fiber'
import type { Meta, StoryObj } from '@storybook/react-vite'
import { use, useEffect, useState } from 'react'
import { CascadedShadows, Foliage, Terrain } from 'sward'
import { CSM } from 'three/examples/jsm/csm/CSM.js'
import { CanvasOverrides } from '../support'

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

/** Not on a `Stage`, whose sun would count as a cascade. */
function Scene() {
  return (
    <Canvas shadows="percentage" camera={{ position: [0, 3, 8] }} style={{ height: '100vh' }} {...use(CanvasOverrides)}>
      <hemisphereLight />
      <Terrain height={0} size={24}>
        <Foliage type="fern" density={0.3} population={{ technique: 'grid' }} castShadow />
        <Cascades />
      </Terrain>
    </Canvas>
  )
}

export default { title: 'Components/CascadedShadows', component: CascadedShadows, tags: ['autodocs'] } satisfies Meta

export const Example: StoryObj = { render: () => <Scene /> }
