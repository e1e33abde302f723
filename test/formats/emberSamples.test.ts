import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { createLandscape } from 'sward/core'
import { readEmberLayers } from 'sward/formats'
import { beforeEach, expect, test } from 'vitest'
import { sharedDataFolder } from '../../scripts/sharedData.js'
import { skipWithoutSharedData } from '../support/sharedData'

const read = (file) => readEmberLayers(readFileSync(join(sharedDataFolder, 'ember', `${file}.terrain`))).layers

/** Back in the file's terms, as the samples' SOURCES.md lists them. */
function rowsOf(layers) {
  const round = (value) => Number(value.toFixed(6))
  return layers.flatMap((layer) =>
    layer.plants.map(({ name, type, population, density, threshold, scale, width = 1, height = 1 }) => [
      ...[layer.name, name, type ?? 'cards'],
      ...[population.minClusterRadius, population.maxClusterRadius, population.clusterDistance],
      ...[round((density * 4) / Math.PI), population.falloff, round(255 * (1 - threshold))],
      (scale.horizontal ?? scale).map((end) => round(end * width)),
      (scale.vertical ?? scale).map((end) => round(end * height)),
    ]),
  )
}

const ROWS_OF_2008 = [
  ['Grass', 'grass', 'cards', 2, 10, 25, 2, 0.3, 100, [1, 1.5], [1, 1.5]],
  ['Grass', 'fern', 'fern', 1, 3, 30, 2, 0.7, 100, [0.7, 2], [0.7, 2]],
  ['Grass', 'camelia', 'camellia', 2, 5, 40, 1, 0.7, 100, [2, 5], [2, 5]],
  ['Grass', 'leaves', 'leaves', 2, 5, 35, 2, 0.7, 100, [0.5, 1.2], [0.5, 1.2]],
]

beforeEach((context) => skipWithoutSharedData(context))

test('the file of 2023', () => {
  const layers = read('dural-2023')
  expect(JSON.parse(JSON.stringify(layers))).toStrictEqual(layers)
  expect(layers.map(({ name, mapSize }) => `${name} ${mapSize}`).join()).toBe(
    'Rock 6,Sand 8,Grass 6,Silt 8,Snow 8,Leaf covered 4,Dirt 4,Plowed 8',
  )
  expect(rowsOf(layers)).toEqual([
    ['Sand', 'grass', 'cards', 2, 10, 25, 1.5, 0.6, 100, [1, 1.5], [2, 2.5]],
    ['Grass', 'grass_green', 'cards', 2, 10, 25, 2, 0.6, 100, [0.45, 0.65], [0.45, 0.65]],
    ['Grass', 'fern', 'fern', 1, 3, 30, 1, 0.7, 70, [0.7, 2], [0.7, 2]],
    ['Grass', 'camellia', 'camellia', 2, 5, 40, 1, 0.7, 150, [0.5, 2], [0.5, 2]],
    ['Grass', 'leaves', 'leaves', 2, 5, 35, 1, 0.7, 150, [0.5, 2], [0.5, 2]],
  ])
  expect([layers[1].plants[0].crossed, layers[2].plants[0].crossed]).toEqual([false, true])
})

test('the file of 2008 plants 0.26 cards per m²', () => {
  const layers = read('moraf-2008-02-21')
  expect(rowsOf(layers)).toEqual(ROWS_OF_2008)
  expect(layers.map(({ mapSize }) => mapSize)).toEqual([8, 8, 8, 8, 8, 8, 4, 8])
  const planted = createLandscape({ height: 10, layers }).plantsIn('grass', { minX: 0, minZ: 0, maxX: 900, maxZ: 900 })
  expect(Math.abs(planted.length / 900 ** 2 - 0.26)).toBeLessThan(0.015)
})

test('the file of 2007 has no foliage', () => {
  expect(read('moraf-2007-11-19')).toMatchObject(Array(8).fill({ mapSize: 8, plants: [] }))
})

test("the example in Ember's article", ({ skip }) => {
  const article = join(sharedDataFolder, '../seeds/ember-foliage.txt')
  skip(!existsSync(article), 'needs the article in ../shared/seeds')
  const [xml] = readFileSync(article, 'utf8').match(/<\?xml.*<\/terrain>/s)
  expect(rowsOf(readEmberLayers(xml).layers)).toEqual(ROWS_OF_2008)
})
