import { Foliage, Terrain } from 'sward'
import { readEmberLayers, readNelShape, readNelVegetation, readSource } from 'sward/formats'
import { beforeEach, expect, test } from 'vitest'
import { mountTerrain } from '../support/mountTerrain'
import { isBlue, isMagenta, isRed, not } from '../support/Picture'
import { skipWithoutSharedData } from '../support/sharedData'
import { BLUE, FROM_THE_FRONT, imageUrl, RED, standingAt, still } from './scenes'

beforeEach(skipWithoutSharedData)

const load = (path) => readSource(`/shared/${path}`, path)
const map = imageUrl((_, y) => (y < 0.5 ? RED : BLUE))

test.for([
  ['synthetic_v0', 1, 0.25],
  ['synthetic_v1', 0.75, 0.75],
])('the NeL shape %s is drawn upright, at its size', async ([name, height, area]) => {
  const shape = readNelShape(await load(`nel/${name}.veget`))
  const plant = <Foliage shape={shape} map={map} scale={1} population={standingAt([0, 0])} />
  const view = await mountTerrain(still(plant), FROM_THE_FRONT)
  const picture = await view.settle()
  expect(isRed(picture.at(...view.project([0, 0.7 * height, 0])))).toBe(true)
  expect(isBlue(picture.at(...view.project([0, 0.3 * height, 0])))).toBe(true)
  const metre = view.project([1, 0, 0])[0] - view.project([0, 0, 0])[0]
  expect(picture.where(not(isMagenta)).length / metre ** 2).toBeCloseTo(area, 1)
})

test('the plants of a NeL set with one map take one draw for each pass', async () => {
  const bytes = await load('nel/jungle_plateauherbe.vegetset')
  const shapes = [
    readNelShape(await load('nel/synthetic_v0.veget')),
    readNelShape(await load('nel/synthetic_v1.veget')),
  ]
  const names = [...new Set(new TextDecoder('latin1').decode(bytes).match(/\w+(?=\.veget)/g))]
  const plants = Object.fromEntries(names.map((name, at) => [name, shapes[at % 2]]))
  const { layers } = readNelVegetation(bytes, { plants, map })
  expect(layers[0].plants.length).toBeGreaterThan(2)
  const view = await mountTerrain(still(null, { layers }))
  const picture = await view.settle()
  expect(picture.share(not(isMagenta))).toBeGreaterThan(0.02)
  expect((await view.gl.during(view.draw)).draws).toBe(2)
  expect(view.consoleErrors).toEqual([])
})

test('an Ember file grows its cards and plants', async () => {
  const { layers } = readEmberLayers(await load('ember/dural-2023.terrain'), { waterLevel: -20 })
  const view = await mountTerrain(<Terrain height={0} size={48} layers={layers} drawGround={false} />)
  expect((await view.settle()).share(not(isMagenta))).toBeGreaterThan(0.05)
  const drawn = new Set()
  view.state.scene.traverseVisible(
    (object) => object.isMesh && drawn.add(object.isInstancedMesh || object.material.name),
  )
  expect(drawn).toEqual(new Set(['Sward cards', true]))
  expect(view.consoleErrors).toEqual([])
})
