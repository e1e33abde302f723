import { Foliage, GrassLayer, Terrain, Wind } from 'sward'
import { WebGLRenderer } from 'three'
import { onTestFinished } from 'vitest'
import { BLUE_FLOOR, post, RED_GRASS, standingAt } from '../browser/keys'
import { mountTerrain } from '../support/mountTerrain'
import { Picture } from '../support/Picture'

export const SMALL = { size: [96, 54] }
export const LAWN = { ...RED_GRASS, density: 40, fadeDistance: 12 }
export const GREEN_POST = post(0.6, 2, 'lime')

/** Red grass and a green post on a blue floor, in a pinned wind. */
export const garden = ({ key, ...props } = {}, wind = {}) => (
  <Terrain key={key} {...BLUE_FLOOR} viewDistance={40} workers={0} {...props}>
    <Wind time={1} {...wind} />
    <GrassLayer {...LAWN} />
    <Foliage name="post" model={GREEN_POST} {...standingAt([1, -5])} fadeDistance={30} />
  </Terrain>
)

export const pictureOf = (view) => new Picture(view.state.gl.getContext())

export async function frames(count: number) {
  for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame)
}

export function createRenderer(parameters = {}) {
  const gl = new WebGLRenderer({ preserveDrawingBuffer: true, ...parameters })
  gl.setSize(...SMALL.size)
  onTestFinished(() => (gl.dispose(), gl.forceContextLoss()))
  return gl
}

/** Mounts content with another renderer than the canvas's own. */
export async function mountOn(gl, content, options = {}) {
  const view = await mountTerrain(() => null, { ...SMALL, ...options })
  view.state.set({ gl })
  await view.update(content)
  return view
}
