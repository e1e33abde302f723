import { loadLandscape } from 'sward/core'
import { expect, test } from 'vitest'
import { FIRST_EXHIBIT, plantFile } from '../../stories/editor/plantFile'
import { guessRole } from '../../stories/editor/roles'
import { skipWithoutSharedData } from '../support/sharedData'

const SAMPLES = {
  heightmap: [
    'grey16-129.png',
    'grey8-1024.png',
    'grey8-gamma-1025.png',
    'mountain1.exr',
    'raw16le-256.r16',
    'rgba8-64.png',
    'terrain-rgb-fuji.png',
    'terrarium-grand-canyon.png',
  ].map((name) => `heightmaps/${name}`),
  mask: ['masks/grass-density-256.png', 'masks/splat-rgba-1024.png'],
  'card image': ['cards/grassbushcc008.png'],
  'card opacity': ['cards/fluffy-grass-alpha.jpeg'],
  'Ember layers': ['dural-2023', 'moraf-2007-11-19', 'moraf-2008-02-21'].map((name) => `ember/${name}.terrain`),
  'NeL vegetation': [
    ...['fyros_route', 'jungle_plateauherbe', 'tryker_racines'].map((name) => `nel/${name}.vegetset`),
    ...['ceiling_capped', 'ground_no_colours', 'ground_pebbles', 'wall_mushroom'].map(
      (name) => `nel/${name}.vegetdesc`,
    ),
  ],
  'NeL shape': ['nel/synthetic_v0.veget', 'nel/synthetic_v1.veget'],
  'ground model': ['models/island.glb', 'models/draco-ground.glb'],
  'plant model': ['fern_02', 'flower_white', 'grassLODs'].map((name) => `models/${name}.glb`),
}
const cases = Object.entries(SAMPLES).flatMap(([role, paths]) => paths.map((path) => ({ role, path })))

test.for(cases)('$path is read as $role', async ({ role, path }, context) => {
  skipWithoutSharedData(context)
  const file = new File([await (await fetch(`/shared/${path}`)).blob()], path.split('/').at(-1))
  expect(guessRole(file)).toBe(role)
  const options = { encoding: path.match(/terrain-rgb|terrarium/)?.[0] }
  const { landscape, notes } = await plantFile({ file, beside: [], role, options }, FIRST_EXHIBIT)
  expect((await loadLandscape(landscape)).heightAt(0, 0)).toBeTypeOf('number')
  const isBare = landscape.layers.every(({ plants = [] }) => plants.length === 0)
  expect([isBare, notes.includes('This file has no plants.')]).toEqual([path.includes('2007'), path.includes('2007')])
})
