import { createRef } from 'react'
import { Foliage, GrassLayer, Terrain, TerrainLayer } from 'sward'
import { CylinderGeometry, Group, Mesh, MeshStandardMaterial, PerspectiveCamera, SphereGeometry } from 'three'
import { expect, test } from 'vitest'
import { mountTerrain } from '../support/mountTerrain'
import { brightnessOf, isBlue, isGreen, isRed } from '../support/Picture'

const leaves = new MeshStandardMaterial({ name: 'leaves', color: 'white' })
const tree = new Group().add(
  new Mesh(new CylinderGeometry(0.2, 0.2, 6, 5).translate(0, 3, 0), new MeshStandardMaterial({ color: '#111' })),
  new Mesh(new SphereGeometry(4, 8, 6).translate(0, 9, 0), leaves),
)
const LONE = { population: { technique: 'points', points: [[0, 0]] } }
const WOOD = {
  density: 0.02,
  areas: [
    {
      polygon: [
        [0, 0],
        [3000, 0],
        [3000, -3000],
        [0, -3000],
      ],
    },
  ],
}

const scene = (props, cover = <TerrainLayer color="blue" hides={false} />) => (
  <Terrain height={0}>
    <Foliage name="tree" model={tree} scale={1} tint="#00ff00" wind={{ bend: 0 }} {...props} />
    {cover}
  </Terrain>
)

test('a tree shades the ground and the grass away from a moving sun, and a wood colours the ground past its range', async () => {
  const sun = createRef()
  const lights = (
    <>
      <hemisphereLight intensity={0.8} />
      <directionalLight ref={sun} position={[10, 10, 0]} intensity={2} />
    </>
  )
  const camera = new PerspectiveCamera(50, 1, 1, 3000)
  const view = await mountTerrain(scene(LONE), { size: [64, 64], lights, camera, eye: [0.1, 45, 6], target: [0, 0, 0] })
  const lightAt = (picture, x) => {
    const samples = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((z) => picture.at(...view.project([x + dx, 0, z]))))
    return samples.reduce((sum, color) => sum + brightnessOf(color), 0)
  }
  const westOverEast = (picture) => lightAt(picture, -9) / lightAt(picture, 9)
  expect(westOverEast(await view.settle())).toBeLessThan(0.75)
  sun.current.position.x = -10
  expect(westOverEast(view.draw())).toBeGreaterThan(1 / 0.75)

  await view.update(scene({ ...WOOD, fadeDistance: 300 }))
  view.look([0.1, 400, 0], [0, 0, -1000])
  const wood = { left: 0.6, top: 0.35, bottom: 0.7 }
  const far = await view.settle()
  expect(far.share(isGreen, wood)).toBeGreaterThan(0.95)
  expect(far.share(isBlue, { ...wood, left: 0, right: 0.4 })).toBe(1)
  await view.update(scene({ ...WOOD, fadeDistance: 300, tint: 'red' }))
  expect((await view.settle()).share(isRed, wood)).toBeGreaterThan(0.95)
  await view.update(scene({ ...WOOD, fadeDistance: 60 }))
  expect((await view.settle()).share(isBlue, wood)).toBe(1)

  await view.update(scene(LONE, <GrassLayer color="gray" density={20} />))
  view.look([9, 2, 9], [9, 0, 0])
  const middle = { left: 0.4, right: 0.6, top: 0.42, bottom: 0.52 }
  const shaded = (await view.settle()).brightness(undefined, middle)
  sun.current.position.x = 10
  expect(shaded / view.draw().brightness(undefined, middle)).toBeLessThan(0.8)
  expect(view.consoleErrors).toEqual([])
})
