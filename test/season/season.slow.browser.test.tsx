import { createRef } from 'react'
import { Foliage, GrassLayer, Season, Terrain, Wind } from 'sward'
import { TerrainControls } from 'sward/editor'
import { BoxGeometry, CylinderGeometry, Group, Mesh, MeshStandardMaterial, PlaneGeometry } from 'three'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'
import { expect, onTestFinished, test, vi } from 'vitest'
import { enter, press, WAIT } from '../editor/panel'
import { mountTerrain } from '../support/mountTerrain'
import { isBlue, isMagenta, not } from '../support/Picture'

const isLeafGreen = ([red, green, blue]) => green > 1.1 * red && green > 1.2 * blue
const isWarm = ([red, green, blue]) => red > green && green > 1.15 * blue
const isSnow = (color) => Math.min(...color) > 150

function createTree() {
  const cards = Array.from({ length: 150 }, (_, at) =>
    new PlaneGeometry(0.55, 0.55)
      .translate(0, 0, 1 + (at % 7) / 7)
      .rotateX(at)
      .rotateY(2.4 * at),
  )
  return new Group().add(
    new Mesh(
      new CylinderGeometry(0.4, 0.45, 5, 64, 32).translate(0, 2.5, 0),
      new MeshStandardMaterial({ color: '#00f' }),
    ),
    new Mesh(mergeGeometries(cards).translate(0, 5, 0), new MeshStandardMaterial({ color: '#4a7a30', side: 2 })),
  )
}

test('a tree and the grass go through the year, near by and from afar, with nothing built or compiled', async () => {
  const [ref, model] = [createRef(), createTree()]
  const scene = (season, isNear = true) => (
    <Terrain height={0} size={60} workers={0} drawGround={isNear}>
      {season && <Season ref={ref} />}
      <Wind time={0} />
      {isNear && <GrassLayer density={40} fadeDistance={12} />}
      <Foliage model={model} scale={1} population={{ technique: 'points', points: [[0, -12]] }} />
    </Terrain>
  )
  const view = await mountTerrain(scene(false), { size: [160, 160], target: [0.13, 1.7, -10] })
  const plain = await view.settle()
  await view.update(scene(true))
  expect((await view.settle()).difference(plain, undefined, 2)).toBeLessThan(0.005)

  const at = (month, snow = 0) => (Object.assign(ref.current, { month, snow }), view.draw())
  const { programs, memory } = view.state.gl.info
  const work = () => [programs.length, memory.geometries, memory.textures]
  const before = work()
  const [SKY, FAR, NEAR] = [{ bottom: 0.48 }, { top: 0.58, bottom: 0.64, right: 0.4 }, { top: 0.8 }]
  for (const ground of [FAR, NEAR]) {
    expect(at(5).share(isLeafGreen, ground)).toBeGreaterThan(0.8)
    expect(at(1).share(isWarm, ground)).toBeGreaterThan(0.6)
    expect(at(1).share(isSnow, ground)).toBeLessThan(0.02)
    expect(at(1, 1).share(isSnow, ground)).toBeGreaterThan(0.85)
  }
  expect(at(12.999).difference(at(1), undefined, 2)).toBe(0)

  function expectYearOfTree(sky) {
    const crown = at(7).share(isLeafGreen, sky)
    expect(crown).toBeGreaterThan(0.01)
    expect(at(10.1).share(isWarm, sky) / crown).toBeGreaterThan(0.6)
    expect(at(10.1).share(isBlue, sky)).toBeGreaterThan(0)
    expect(at(1).share(isWarm, sky) + at(1).share(isLeafGreen, sky)).toBe(0)
    expect(at(1).share(isBlue, sky)).toBeGreaterThan(0)
    expect(at(1, 1).share(not(isMagenta), sky)).toBe(at(1).share(not(isMagenta), sky))
  }
  expectYearOfTree(SKY)
  expect(work()).toEqual(before)

  await view.update(scene(true, false))
  view.look([0.13, 1.7, 62], [0.13, 1.7, -10])
  await view.settle()
  expect(view.terrain.stats().triangles, 'an impostor alone').toBeLessThanOrEqual(128)
  expectYearOfTree({ left: 0.44, right: 0.56, top: 0.38, bottom: 0.52 })
  expect(view.consoleErrors).toEqual([])
})

test("the editor's snow lies on top of a bare surface, and not on its walls", async () => {
  const ref = createRef()
  const block = new Mesh(new BoxGeometry(4, 2, 4), new MeshStandardMaterial({ color: '#00f' }))
  const view = await mountTerrain(
    (terrain) => (
      <>
        <Season ref={ref} month={2} />
        <primitive object={block} />
        <Terrain ref={terrain} surface={block} workers={0}>
          <TerrainControls storageKey={null} />
        </Terrain>
      </>
    ),
    { size: [48, 48], eye: [0.13, 4, 6], target: [0, 0, 0] },
  )
  const colors = (picture) =>
    [
      [0, 1, 0],
      [0, 0, 2],
    ].map((point) => picture.at(...view.project(point)))
  expect(colors(await view.settle()).map(isBlue)).toEqual([true, true])
  await enter('season.snow', 1)
  await expect.poll(() => ref.current.snow, WAIT).toBe(1)
  const [top, wall] = colors(await view.settle())
  expect([isSnow(top), isBlue(wall)]).toEqual([true, true])

  const copy = vi.spyOn(navigator.clipboard, 'writeText').mockResolvedValue()
  onTestFinished(() => copy.mockRestore())
  await press('copy JSX')
  expect(copy.mock.lastCall[0]).toContain('<Season month={2} snow={1} />')
  expect(view.consoleErrors).toEqual([])
})
