import { Float, Instance, Instances, useGLTF } from '@react-three/drei'
import { createRef } from 'react'
import { Foliage, GrassLayer, Scatter, Terrain } from 'sward'
import {
  BackSide,
  BoxGeometry,
  BufferAttribute,
  DataTexture,
  Group,
  Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
  SphereGeometry,
  Vector3,
} from 'three'
import { expect, test, vi } from 'vitest'
import { mountTerrain } from '../support/mountTerrain'
import { isRed } from '../support/Picture'
import { skipWithoutSharedData } from '../support/sharedData'
import { around, BLUE_FLOOR, fromAbove, isPlant, post, RED_GRASS, shareNear, standingAt } from './keys'

const { material } = BLUE_FLOOR
const floor = (side, cells = 1) => new Mesh(new PlaneGeometry(side, side, cells, cells).rotateX(-Math.PI / 2), material)
const on =
  (surface, plants, props = {}) =>
  (ref) => (
    <>
      <primitive object={surface} />
      <Terrain surface={surface} tintSurface={false} ref={ref} {...props}>
        {plants}
      </Terrain>
    </>
  )
const positionsOf = (view, name = 'grass') => view.terrain.plantsIn(name, around(50)).map(({ position }) => position)

test('island.glb has its measured heights, and grass on its triangles', async (context) => {
  skipWithoutSharedData(context)
  function Island({ terrain }) {
    const { scene } = useGLTF('/shared/models/island.glb')
    return on(scene, <GrassLayer {...RED_GRASS} density={20} />)(terrain)
  }
  const view = await mountTerrain((ref) => <Island terrain={ref} />, { eye: [0.13, 3, 4], target: [0, 1, 0] })
  expect((await view.settle()).share(isRed)).toBeGreaterThan(0.05)
  for (const [x, z, y] of [
    [1, 1, 0.885],
    [-3, 3, 0.563],
    [4, -2, 0.417],
  ])
    expect(view.terrain.heightAt(x, z)).toBeCloseTo(y, 2)
  expect(view.terrain.heightAt(30, 0)).toBeUndefined()
  for (const {
    position: [x, y, z],
  } of view.terrain.plantsIn('grass', around(2)))
    expect(view.terrain.heightAt(x, z)).toBeCloseTo(y, 4)
  expect(view.consoleErrors).toEqual([])
})

test('plants are even by area in world metres, whatever the triangles, transforms and overhangs', async () => {
  const [coarse, fine] = [floor(1), floor(10, 60)]
  coarse.scale.set(-10, 1, 10)
  fine.position.y = 3
  const surface = new Group().add(coarse, fine)
  surface.position.set(2, 1, 0)
  const snapshot = () => JSON.stringify([coarse, fine].map(({ geometry }) => [geometry.attributes, geometry.index]))
  const before = snapshot()
  const view = await mountTerrain(on(surface, <GrassLayer {...RED_GRASS} density={200} />))
  await view.settle()
  for (const level of [1, 4])
    expect(positionsOf(view).filter(([, y]) => Math.abs(y - level) < 1e-4).length / 20_000).toBeCloseTo(1, 1.4)
  expect(view.terrain.heightAt(2, 0)).toBeCloseTo(4)
  expect(snapshot()).toBe(before)
})

test('in a closed cave, facing sorts plants onto the floor, the walls and the ceiling', async () => {
  const cave = new Mesh(
    new BoxGeometry(6, 4, 6).translate(0, 2, 0),
    new MeshBasicMaterial({ color: 'blue', side: BackSide }),
  )
  const even = { population: { technique: 'grid' }, density: 2 }
  const plants = (
    <>
      <GrassLayer {...RED_GRASS} height={0.2} />
      <Foliage type="moss" {...even} />
      <Foliage type="vine" {...even} />
    </>
  )
  const view = await mountTerrain(on(cave, plants), { eye: [0.13, 2, 2.9], target: [0, 2, -3], size: [128, 128] })
  const picture = await view.settle()
  const levels = (name) => new Set(positionsOf(view, name).map(([, y]) => Math.round(y * 100) / 100 + 0))
  expect([levels('grass'), levels('vine')]).toEqual([new Set([0]), new Set([4])])
  for (const [x, , z] of positionsOf(view, 'moss')) expect(Math.max(Math.abs(x), Math.abs(z))).toBeCloseTo(3)
  for (const window of [{ bottom: 0.3 }, { top: 0.55, bottom: 0.75 }, { top: 0.88 }])
    expect(picture.share(isPlant, window)).toBeGreaterThan(0.03)
})

test("a sphere's plants have smooth normals", async () => {
  const ball = new Mesh(new SphereGeometry(3, 10, 8), material)
  const view = await mountTerrain(on(ball, <GrassLayer {...RED_GRASS} density={10} />))
  await view.settle()
  const plants = view.terrain.plantsIn('grass', around(4))
  expect(plants.length).toBeGreaterThan(100)
  for (const { position, normal } of plants)
    expect(new Vector3(...position).angleTo(new Vector3(...normal))).toBeLessThan(0.01)
})

test("a mask comes from a surface's vertex colours, or from an image through its UVs", async () => {
  const surface = floor(10, 20)
  const { position } = surface.geometry.attributes
  const green = Array.from({ length: position.count }, (_, index) => [0, position.getX(index) > 0 ? 255 : 0, 0])
  surface.geometry.setAttribute('color', new BufferAttribute(Uint8Array.from(green.flat()), 3, true))
  const view = await mountTerrain(() => null, fromAbove(11))
  async function spanWith(mask, axis) {
    await view.update(on(surface, <GrassLayer {...RED_GRASS} mask={mask} />))
    await view.settle()
    const values = positionsOf(view).map((point) => point[axis])
    expect(values.length / (60 * 50)).toBeCloseTo(1, 0.8)
    return [Math.min(...values), Math.max(...values)].map((value) => Math.round(value / 5) * 5 + 0)
  }
  expect(await spanWith({ attribute: 'color', channel: 'g' }, 0)).toEqual([0, 5])
  expect(view.draw().share(isPlant, { right: 0.35 })).toBe(0)

  const src = { width: 1, height: 16, data: Array.from({ length: 16 }, (_, row) => Number(row < 8)) }
  expect(await spanWith({ src }, 2)).toEqual([-5, 0])
  expect(await spanWith({ src, flipY: false }, 2)).toEqual([0, 5])
  surface.material = new MeshBasicMaterial({ map: new DataTexture() })
  expect(await spanWith({ src, attribute: 'uv' }, 2)).toEqual([0, 5])
})

test.for([
  ['inside', true],
  ['outside', false],
])('a surface in Float carries its plants with no rebuild, with the terrain %s it', async ([, isInside]) => {
  const [island, marker] = [createRef(), createRef()]
  const view = await mountTerrain(
    (ref) => {
      const terrain = (
        <Terrain surface={island} ref={ref}>
          <Foliage model={post(0.5, 0.5)} {...standingAt([1.5, 0])} wind={{ bend: 0 }} />
          <Scatter {...standingAt([-1, 1])}>{([plant]) => <group ref={marker} position={plant.position} />}</Scatter>
        </Terrain>
      )
      return (
        <>
          <Float speed={4} floatIntensity={10} rotationIntensity={3}>
            <primitive ref={island} object={floor(4)} />
            {isInside && terrain}
          </Float>
          {!isInside && terrain}
        </>
      )
    },
    { eye: [0.13, 4, 6], target: [0, 0, 0] },
  )
  await view.terrain.settled()
  const { tilesBuilt } = view.terrain.stats()
  const heights = new Set()
  for (let frame = 0; frame < 5; frame++) {
    const picture = view.draw(0.4)
    const onIsland = (...point) => island.current.localToWorld(new Vector3(...point))
    expect(shareNear(view, picture, onIsland(1.5, 0.25, 0).toArray(), isRed, 1)).toBe(1)
    expect(marker.current.getWorldPosition(new Vector3()).distanceTo(onIsland(-1, 0, 1))).toBeLessThan(1e-4)
    const { x, y, z } = onIsland(1, 0, 1)
    expect(view.terrain.heightAt(x, z)).toBeCloseTo(y, 3)
    heights.add(y)
    await view.terrain.settled()
  }
  expect(heights.size).toBe(5)
  expect(view.terrain.stats().tilesBuilt).toBe(tilesBuilt)
})

test('tintSurface lays the colour of the grass where it grows, unless it is false', async () => {
  const surface = floor(10)
  const grass = <GrassLayer {...RED_GRASS} density={200} fadeDistance={3} population={(x) => Number(x < 0)} />
  const view = await mountTerrain(on(surface, grass), fromAbove(12))
  expect((await view.settle()).share(isPlant)).toBe(0)
  await view.update(on(surface, grass, { tintSurface: true }))
  const tinted = await view.settle()
  expect(shareNear(view, tinted, [-3, 0, 0], ([red, , blue]) => red > 50 && blue < 150)).toBe(1)
  expect(tinted.share(isPlant, { left: 0.55 })).toBe(0)
  await view.update(on(surface, grass))
  expect((await view.settle()).share(isPlant)).toBe(0)
})

test('many heights on many meshes read each mesh about once, and follow the one that is moved', async () => {
  const slabs = Array.from({ length: 200 }, (_, index) => floor(1).translateX(2 * index))
  const view = await mountTerrain(on(new Group().add(...slabs), null), { size: [16, 16] })
  await view.terrain.settled()
  const reads = vi.spyOn(slabs[100], 'updateMatrix')
  for (let index = 0; index < 100; index++) expect(view.terrain.heightAt(2 * index, 0.1)).toBeCloseTo(0)
  expect(reads.mock.calls.length).toBeLessThan(5)
  slabs[7].position.y = 3
  expect(view.terrain.heightAt(14, 0.1)).toBeCloseTo(3)
})

test('a null surface waits, and plants follow meshes that come and go', async () => {
  const onReady = vi.fn()
  const grass = <GrassLayer {...RED_GRASS} />
  const view = await mountTerrain(
    (ref) => (
      <Terrain surface={null} tintSurface={false} ref={ref} onReady={onReady}>
        {grass}
      </Terrain>
    ),
    fromAbove(8),
  )
  expect(view.draw().share(isPlant)).toBe(0)
  expect(view.terrain.heightAt(0, 0)).toBeUndefined()
  expect(onReady).not.toHaveBeenCalled()

  const surface = new Group().add(floor(2))
  await view.update((ref) => (
    <Terrain surface={surface} tintSurface={false} ref={ref} onReady={onReady}>
      {grass}
    </Terrain>
  ))
  expect((await view.settle()).share(isPlant)).toBeGreaterThan(0)
  const first = positionsOf(view)
  const annex = floor(2).translateX(2.5)
  surface.add(annex)
  expect((await view.settle()).share(isPlant, { left: 0.75 })).toBeGreaterThan(0)
  expect(positionsOf(view)).toEqual(expect.arrayContaining(first))
  surface.remove(annex)
  await view.settle()
  expect(positionsOf(view)).toEqual(first)
  expect(onReady).toHaveBeenCalledOnce()
})

test('a surface may hold the Float that moves it, its own terrain, and what is scattered on it', async () => {
  const island = createRef()
  const view = await mountTerrain((ref) => (
    <group ref={island}>
      <Float speed={4} floatIntensity={10}>
        <primitive object={floor(4)} />
      </Float>
      <Terrain surface={island} ref={ref}>
        <Scatter density={1}>
          {(plants) => plants.map(({ id, position }) => <primitive key={id} object={floor(1)} position={position} />)}
        </Scatter>
      </Terrain>
    </group>
  ))
  await view.settle()
  const { tilesBuilt } = view.terrain.stats()
  for (let frame = 0; frame < 3; frame++) {
    view.draw(0.4)
    await view.terrain.settled()
  }
  expect(positionsOf(view, 'scatter').length / 16).toBeCloseTo(1, 0)
  expect(view.terrain.stats().tilesBuilt).toBe(tilesBuilt)
})

test("drei's Instances are a surface that is planted once", async () => {
  const slabs = createRef()
  const view = await mountTerrain((ref) => (
    <>
      <Instances ref={slabs} geometry={floor(2).geometry} material={material}>
        <Instance position-x={-3} />
        <Instance position={[3, 1, 0]} />
      </Instances>
      <Terrain surface={slabs} ref={ref}>
        <GrassLayer {...RED_GRASS} />
      </Terrain>
    </>
  ))
  view.draw()
  await view.settle()
  expect([-3, 0, 3].map((x) => view.terrain.heightAt(x, 0))).toEqual([expect.closeTo(0), undefined, expect.closeTo(1)])
  view.draw()
  expect(view.terrain.stats().pending).toBe(0)
})
