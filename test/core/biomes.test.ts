import { biomeLayers, biomes, createLandscape } from 'sward/core'
import { Group } from 'three'
import { describe, expect, test } from 'vitest'
import { biomeEntry } from '../../src/features/biome/biomeEntry'
import { collectInput } from '../../src/engine/input/collectInput'

const square = (x, z, half) => ({ minX: x - half, minZ: z - half, maxX: x + half, maxZ: z + half })
const namesOf = (layers) => layers.flatMap(({ plants = [] }) => plants.map(({ name }) => name))

describe.each(Object.keys(biomes))('%s', (type) => {
  test('is plain JSON, which a landscape gives back', () => {
    expect(JSON.parse(JSON.stringify(biomes[type]))).toStrictEqual(biomes[type])
    expect(createLandscape({ layers: biomes[type] }).toJSON().layers).toEqual(biomes[type])
  })

  test.each([0, 1500])('has grass and trees on level ground %i m up, and reeds only at water', (height) => {
    const water = [{ areas: [{ center: [0, 0], radius: 40 }] }]
    const dry = createLandscape({ height, layers: biomes[type] })
    const trees = namesOf(biomes[type]).filter((name) => /^(spruce|pine|oak|beech|birch|acacia|palm)$/.test(name))
    expect(trees.flatMap((name) => dry.plantsIn(name, square(0, 0, 300))).length).toBeGreaterThan(50)
    // In a forest, only the clearings have full grass.
    const places = Array.from({ length: 40 }, (_, index) => square(50 * index, 0, 1))
    expect(places.some((place) => dry.plantsIn('grass', place).length > 300)).toBe(true)
    expect(dry.plantsIn('reed', square(0, 0, 50))).toEqual([])
    expect(createLandscape({ height, water, layers: biomes[type] }).plantsIn('reed', square(0, 0, 50))).not.toEqual([])
  })
})

test('alpine woods end at the tree line, wherever it is put', () => {
  for (const treeLine of [200, 450]) {
    const landscape = createLandscape({ height: (x) => 1000 + 0.3 * x, layers: biomeLayers('alpine', { treeLine }) })
    const spruces = landscape.plantsIn('spruce', { minX: 0, minZ: 0, maxX: 3000, maxZ: 200 })
    const highest = Math.max(...spruces.map(({ position }) => position[1] - 1000))
    expect(Math.abs(highest - treeLine)).toBeLessThan(130)
  }
})

test.each([0, 1])(
  'with seed %i, alpine mountains open on flowers, and trees frame the peak and do not hide it',
  (seed) => {
    const landscape = createLandscape({ seed, mountains: true, layers: biomes.alpine })
    const eye = landscape.heightAt(0, 5) + 1.7
    const degrees = (rise, run) => (Math.atan2(rise, run) * 180) / Math.PI
    const trees = ['spruce', 'pine', 'birch']
      .flatMap((name) => landscape.plantsIn(name, square(0, -80, 100)))
      .map(({ position: [x, y, z], trunk }) => ({
        bearing: degrees(x, 5 - z),
        top: degrees(y + trunk.height - eye, Math.hypot(x, 5 - z)),
      }))
    // The summit stands about 10° to the left, and 19° high.
    expect(trees.filter(({ bearing, top }) => Math.abs(bearing + 10) < 12 && top > 14)).toEqual([])
    expect(trees.filter(({ bearing, top }) => Math.abs(bearing) < 50 && top > 13).length).toBeGreaterThan(2)
    const flowers = ['lupin', 'daisy', 'buttercup'].flatMap((name) => landscape.plantsIn(name, square(0, -3, 6)))
    expect(flowers.length).toBeGreaterThan(100)
  },
)

test('two biomes meet at the edge of the upper one', () => {
  const areas = [{ center: [0, 0], radius: 250, feather: 0 }]
  const layers = [...biomes.alpine, ...biomeLayers('temperate', { name: 'low', areas })]
  const landscape = createLandscape({ layers })
  const radii = (name) => landscape.plantsIn(name, square(0, 0, 400)).map(({ position: [x, , z] }) => Math.hypot(x, z))
  expect(Math.min(...radii('spruce'))).toBeGreaterThan(250)
  expect(radii('low beech').length).toBeGreaterThan(100)
  expect(Math.max(...radii('low beech'))).toBeLessThan(250)
})

test('a layer lies only within the layer that it names, which must come before it', () => {
  const disc = (x) => [{ center: [x, 0], radius: 10, feather: 0 }]
  const inner = { name: 'inner', within: 'outer', areas: disc(8), plants: [{ kind: 'scatter', name: 'a', density: 2 }] }
  const plants = createLandscape({ layers: [{ name: 'outer', areas: disc(0) }, inner] }).plantsIn('a', square(0, 0, 50))
  const alone = createLandscape({ layers: [{ ...inner, within: undefined }] }).plantsIn('a', square(0, 0, 50))
  expect(plants).toEqual(alone.filter(({ position: [x, , z] }) => Math.hypot(x, z) < 10))
  expect(plants.length).toBeGreaterThan(100)
  expect(() => createLandscape({ layers: [inner] })).toThrow(/"inner" is within "outer", but no layer before it/)
})

describe('<Biome>', () => {
  const marked = (entry, parent?) => ({
    ...entry,
    marker: parent ? parent.marker.add(new Group()).children.at(-1) : new Group(),
  })
  const layersOf = (entries, layers?) => collectInput({ description: { layers } }, entries)[0].description.layers
  const plant = (props, parent?) => marked({ role: 'plant', props }, parent)
  const find = (layers, name) => layers.flatMap(({ plants }) => plants).find((each) => each.name === name)

  test('gives the layers of biomes[type]', () => {
    const layers = layersOf([marked(biomeEntry({ type: 'alpine' }))])
    expect(createLandscape({ layers }).toJSON().layers).toMatchObject(biomes.alpine)
  })

  test('a child of the same name overrides one part, inside it or beside it, and others are added', () => {
    const biome = marked(biomeEntry({ type: 'alpine' }))
    const layers = layersOf([
      biome,
      plant({ type: 'spruce', density: 0.001 }, biome),
      plant({ name: 'pine', src: '/mine.glb' }),
      plant({ type: 'camellia' }),
      marked({ role: 'layer', props: { name: 'snow', color: 'pink' } }),
    ])
    expect(find(layers, 'spruce')).toMatchObject({ ...find([biomes.alpine[0]], 'spruce'), density: 0.001 })
    expect(find(layers, 'pine')).toMatchObject({ src: '/mine.glb', type: undefined })
    expect(layers.find(({ name }) => name === 'snow')).toMatchObject({ preset: 'snow', color: 'pink' })
    expect(createLandscape({ layers }).plantsIn('camellia', square(0, 0, 100)).length).toBeGreaterThan(20)
  })

  test('a second one puts its type before its names, and the layers prop lies over both', () => {
    const entries = [{ type: 'alpine' }, { type: 'meadow', areas: [] }].map((props) => marked(biomeEntry(props)))
    const layers = layersOf(entries, [{ name: 'road', color: 'grey', areas: [] }])
    expect(namesOf(layers)).toEqual(expect.arrayContaining(['grass', 'meadow grass']))
    expect(layers.at(-1).name).toBe('road')
    expect(() => createLandscape({ layers })).not.toThrow()
  })
})
