import * as THREE from 'three'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'
import { expect, test } from 'vitest'
import { createRandom } from '../../src/core/hash'
import { plantModelFromObject } from '../../src/species/fromObject'
import { withLevels } from '../../src/species/levels/withLevels'

const SIDE = 32
/** The texture is opaque in the middle half of its width. */
const isOpaque = (u) => u > 0.25 && u < 0.75
const points = Uint8Array.from({ length: SIDE * SIDE * 4 }, (_, at) =>
  at % 4 < 3 || isOpaque((((at >> 2) % SIDE) + 0.5) / SIDE) ? 255 : 0,
)
const TEXELS = { points, means: points, side: SIDE, minU: 0, minV: 0, cellsPerU: SIDE, cellsPerV: SIDE, hasHook: false }

const mesh = (geometries, material) =>
  new THREE.Mesh(mergeGeometries(geometries), new THREE.MeshStandardMaterial(material))
const cutout = () => ({ map: new THREE.DataTexture(points, SIDE, SIDE), alphaTest: 0.5, side: THREE.DoubleSide })
const trunk = () => new THREE.CylinderGeometry(0.2, 0.3, 6, 12, 20, true).translate(0, 3, 0)
const ball = (radius, y) => new THREE.SphereGeometry(radius, 32, 24).translate(0, y, 0)

function cards(count) {
  const random = createRandom(1)
  const between = (reach) => reach * (2 * random() - 1)
  return Array.from({ length: count }, () =>
    new THREE.PlaneGeometry(0.5, 0.5)
      .rotateX(between(3))
      .rotateY(between(3))
      .translate(between(2), 6 + between(2), between(2)),
  )
}

async function finish(meshes, options = {}) {
  const model = plantModelFromObject(new THREE.Group().add(...meshes), { label: 'plant' })
  const readTexels = async ({ map }) => map && TEXELS
  return withLevels(model, { readTexels, addsLevels: true, addsWind: true, ...options })
}
const levelsOf = async (...given) => (await finish(...given)).variants[0].levels
const trianglesOf = (parts) => parts.reduce((sum, { geometry }) => sum + geometry.index.count / 3, 0)
const kindsOf = (parts) => parts.map((part) => [part.isLeaves, trianglesOf([part])])

/** Counts the rays of a grid that the parts stop, with three's own raycaster. */
function hits(parts, fromAbove) {
  const meshes = parts.map(({ geometry, material }) => new THREE.Mesh(geometry, material))
  const raycaster = new THREE.Raycaster()
  let count = 0
  for (let at = 0; at < 24 * 24; at++) {
    const [a, b] = [at % 24, Math.floor(at / 24)].map((step) => step / 3.5 - 3.3)
    if (fromAbove) raycaster.set(new THREE.Vector3(a, 20, b), new THREE.Vector3(0, -1, 0))
    else raycaster.set(new THREE.Vector3(a, 6 + b, 20), new THREE.Vector3(0, 0, -1))
    count += Number(raycaster.intersectObjects(meshes).some(({ object, uv }) => !object.material.map || isOpaque(uv.x)))
  }
  return count
}

test('a tree gets levels that cover what it covers, with trimmed cards and whole leaves in the wind', async () => {
  const meshes = [mesh([trunk()], { color: 'brown' }), mesh(cards(1200), cutout())]
  const levels = await levelsOf(meshes)
  expect(kindsOf(levels[0])).toEqual([
    [false, 480],
    [true, 2400],
  ])
  expect(levels.map(trianglesOf).map((count) => Math.round(count / 100))).toEqual([29, 10, 4])
  for (const fromAbove of [false, true]) {
    const whole = hits(meshes, fromAbove)
    expect(hits(levels[0], fromAbove)).toBe(whole)
    for (const parts of levels.slice(1)) expect(Math.abs(hits(parts, fromAbove) / whole - 1)).toBeLessThan(0.15)
  }
  const us = levels[0][1].geometry.attributes.uv.array.filter((_, at) => at % 2 === 0)
  expect(Math.max(...us) - Math.min(...us)).toBeLessThan(0.6)
  for (const { geometry, isLeaves } of levels.flat()) {
    const leafOf = (at) => geometry.attributes.bendWeight.getZ(geometry.index.getX(at))
    expect(
      geometry.index.array.every((_, at) => leafOf(at) > 0 === isLeaves && leafOf(at) === leafOf(at - (at % 3))),
    ).toBe(true)
  }
})

test('leaves and wood are parted where one atlas holds both', async () => {
  const wood = trunk()
  wood.attributes.uv.array.fill(0.5)
  const [parts] = await levelsOf([mesh([wood, ...cards(50)], cutout())])
  expect(kindsOf(parts)).toEqual([
    [false, 480],
    [true, 100],
  ])
})

test.each(['green', 'orange', 'pink'])('a solid %s crown counts as leaves, and keeps its outline', async (color) => {
  const levels = await levelsOf([mesh([trunk()], { color: '#432' }), mesh([ball(2.5, 6)], { color })])
  expect(levels.map((parts) => parts.map(({ isLeaves }) => isLeaves))).toEqual(Array(levels.length).fill([false, true]))
  expect(trianglesOf(levels.at(-1))).toBeLessThan(500)
  expect(hits(levels.at(-1), false) / hits(levels[0], false)).toBeCloseTo(1, 1)
})

test('a crown that is welded to its trunk is found by its vertex colours', async () => {
  const outline = [
    [0.2, 0],
    [0.2, 3],
    [0.2, 4],
    [2, 4.1],
    [2, 6],
    [0, 8],
  ].map((point) => new THREE.Vector2(...point))
  const geometry = new THREE.LatheGeometry(outline, 6).toNonIndexed()
  const { position } = geometry.attributes
  const isCrown = (vertex) => [0, 1, 2].every((corner) => position.getY(vertex - (vertex % 3) + corner) >= 4)
  const colors = Array.from({ length: position.count }, (_, vertex) => (isCrown(vertex) ? [0, 1, 0] : [1, 0.5, 0]))
  geometry.setAttribute('color', new THREE.Float32BufferAttribute(colors.flat(), 3))
  expect((await levelsOf([mesh([geometry], { vertexColors: true })])).map(kindsOf)).toEqual([
    [
      [false, 24],
      [true, 36],
    ],
  ])
})

test('a rock of more triangles than one batch is simplified, and is neither leaves nor wood', async () => {
  const levels = await levelsOf([mesh([new THREE.SphereGeometry(1, 120, 80)], { color: 'gray' })])
  expect(levels.map(([{ isLeaves }]) => isLeaves)).toEqual(Array(4).fill(undefined))
  expect(trianglesOf(levels[3])).toBeLessThan(430)
  expect(levels[3][0].geometry.attributes.bendWeight.itemSize).toBe(1)
})

test('a model is read again when its cut-out changes, and its cards are then left whole', async () => {
  const leaves = mesh(cards(400), cutout())
  const model = await finish([leaves])
  expect(model.isOutdated()).toBe(false)
  leaves.material.map.offset.x = 0.5
  expect(model.isOutdated()).toBe(true)
  const again = await finish([leaves])
  expect(new Set(again.variants[0].levels[0][0].geometry.attributes.uv.array)).toEqual(new Set([0, 1]))
  leaves.material.map.offset.x = 0
  expect(again.isOutdated()).toBe(false)
})
