import { Terrain, TerrainLayer } from 'sward'
import { PerspectiveCamera } from 'three'
import { expect, test } from 'vitest'
import { mountTerrain } from '../support/mountTerrain'

test('far ground shows relief that its vertices miss, and its hollows are darker than its crests', async () => {
  const terrain = (height) => (
    <Terrain height={height} size={512} viewDistance={5000}>
      <TerrainLayer color="#999" />
    </Terrain>
  )
  // The tile's vertices are 16 m apart, so every one of them lies at the same point of these ripples.
  const ripples = (x) => Math.cos((x * Math.PI) / 8)
  const view = await mountTerrain(terrain(ripples), {
    camera: new PerspectiveCamera(50, 1, 10, 5000),
    size: [400, 400],
    eye: [0.3, 800, 0.7],
    target: [0.3, 0, 0.6],
    lights: [<ambientLight key="sky" />, <directionalLight key="sun" position={[100, 40, 0]} intensity={2} />],
  })
  /** The mean brightness along lines of the ground at these values of x. */
  const along = (picture, xs) => {
    const points = xs.flatMap((x) => Array.from({ length: 40 }, (_, at) => [x, 0, at * 10 - 200]))
    return points.reduce((sum, point) => sum + picture.at(...view.project(point).map(Math.floor))[1], 0) / points.length
  }
  let picture = await view.settle()
  expect(view.state.gl.info.render.triangles).toBe(2 * 32 * 32)
  expect(along(picture, [4, 20, 36])).toBeGreaterThan(1.15 * along(picture, [12, 28, 44]))

  await view.update(terrain((x) => 12 * Math.cos((x * Math.PI) / 64)))
  picture = await view.settle()
  expect(along(picture, [-64, 64])).toBeLessThan(0.93 * along(picture, [0, 128]))
})
