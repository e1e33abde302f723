import { advance } from '@react-three/fiber'
import { createRoot } from 'react-dom/client'
import { TerrainEngine } from '../../src/engine/TerrainEngine'
import { CanvasOverrides, StoryStage } from '../../stories/support'

const files = import.meta.glob('../../stories/**/*.stories.tsx')
const SUPERSAMPLING = 2

// A story hands out no ref, so its terrains are caught as they start.
const engines = new Set()
const { start } = TerrainEngine.prototype
TerrainEngine.prototype.start = function (host) {
  engines.add(this)
  start.call(this, host)
}

/** Resolves to a JPEG's data URL. `story` is a file under stories/ and one of its exports, as 'Meadow.Walk'. */
window.photograph = async (story, width, overrides) => {
  const [file, name] = story.split('.')
  const { default: meta, [name]: chosen } = await files[`../../stories/${file}.stories.tsx`]()
  const { render: Scene, parameters } = chosen
  const args = { ...chosen.args, ...overrides }
  const height = (width * 9) / 16
  const root = createRoot(document.getElementById('story'))
  const getState = await new Promise((resolve) => {
    const gl = { antialias: false, preserveDrawingBuffer: true }
    const canvas = {
      frameloop: 'never',
      dpr: SUPERSAMPLING,
      style: { width, height },
      gl,
      onCreated: ({ get }) => resolve(get),
    }
    root.render(
      <CanvasOverrides value={canvas}>
        <StoryStage parameters={{ ...meta.parameters, ...parameters }} args={args}>
          <Scene {...args} />
        </StoryStage>
      </CanvasOverrides>,
    )
  })
  while (engines.size === 0) await new Promise(requestAnimationFrame)
  // The first frame, which draws nothing, lets the story's controls aim the camera.
  getState().scene.visible = false
  advance(0.1, false, getState())
  getState().scene.visible = true
  await Promise.all([...engines].map((engine) => engine.settling.wait()))
  advance(0.2, false, getState())

  const picture = Object.assign(document.createElement('canvas'), { width, height })
  picture.getContext('2d').drawImage(getState().gl.domElement, 0, 0, width, height)
  root.unmount()
  engines.clear()
  return picture.toDataURL('image/jpeg', 0.86)
}
