import { createLandscape } from 'sward/core'
import { readEmberLayers, readNelVegetation } from 'sward/formats'
import { describe, expect, test } from 'vitest'

const CLUSTERS = { minClusterRadius: 1, maxClusterRadius: 4, clusterDistance: 6, density: 2, falloff: 0.5 }
const RENDER = {
  grass: { material: '/plants/Tuft' },
  shrubbery: { mesh: 'plants/shrubs/Bracken.mesh', minScale: 1, maxScale: 2 },
}
const foliage = (type, render, params = {}) =>
  [
    `<foliage planttype="${type}" populationtechnique="cluster" rendertechnique="${render}">`,
    ...Object.entries({ ...CLUSTERS, ...RENDER[render], ...params }).map(
      ([key, value]) => `<param key="${key}">${value}</param>`,
    ),
    '</foliage>',
  ].join('\n')
const layer = (attributes, ...plants) => [`<layer ${attributes}>`, ...plants, '</layer>'].join('\n')
const terrain = (...layers) =>
  ['<?xml version="1.0" encoding="UTF-8"?>', '<terrain><layers>', ...layers, '</layers></terrain>'].join('\n')
const onGrass = (...plants) => terrain(layer('shadername="grass"', ...plants))
const plantOf = (xml, options?) => readEmberLayers(onGrass(xml), options).layers[0].plants[0]
const square = (side) => ({ minX: 0, minZ: 0, maxX: side, maxZ: side })

describe('plants', () => {
  test.each(['grass', 'shrubbery'])('%s is planted by the 2008 formula', (render) => {
    const { layers } = readEmberLayers(onGrass(foliage('it', render)))
    const expected = (2 * Math.PI * 7 * (Math.PI / 4) * (1 - 1 / 3)) / 36
    const planted = createLandscape({ height: 10, layers }).plantsIn('it', square(250))
    expect(Math.abs(planted.length / 250 ** 2 / expected - 1)).toBeLessThan(0.05)
  })

  test('cards keep their range of sizes', () => {
    const xml = onGrass(foliage('it', 'grass', { minWidth: 1, maxWidth: 3, minHeight: 0.6, maxHeight: 0.4 }))
    const { layers, notes } = readEmberLayers(xml)
    const { width, height } = layers[0].plants[0]
    const planted = createLandscape({ height: 10, layers }).plantsIn('it', square(40))
    const span = (sizes) => [Math.min(...sizes), Math.max(...sizes)].map((size) => size.toFixed(1))
    expect(span(planted.map(({ scale }) => scale * width))).toEqual(['1.0', '3.0'])
    expect(span(planted.map(({ verticalScale }) => verticalScale * height))).toEqual(['0.4', '0.6'])
    expect(notes.join()).toMatch(/independently/)
    expect(plantOf(foliage('it', 'grass', { minScale: 2, maxScale: 3 }))).toMatchObject({ width: 1, scale: [2, 3] })
  })

  test.each([
    ['quad', false, false],
    ['sprite', false, true],
    ['crossquad', true, false],
    ['unknown', true, false],
  ])('renderTech %s', (renderTech, crossed, billboard) => {
    expect(plantOf(foliage('it', 'grass', { renderTech }))).toMatchObject({ variant: 'cards', crossed, billboard })
  })

  test('the first of two params wins, an empty one is absent, and others are noted', () => {
    const xml = foliage('it', 'grass', { threshold: '', fadeTech: 'grow', renderTech: 'Quad' })
    const { layers, notes } = readEmberLayers(onGrass(xml.replace('</foliage>', '<param key="falloff">1</param>$&')))
    expect(layers[0].plants[0]).toMatchObject({ threshold: 1 - 100 / 255, population: { falloff: 0.5 } })
    expect(notes.join()).toMatch(/ignored: fadeTech/)
    expect(notes.join()).toMatch(/unknown renderTech "Quad"/)
  })

  test('drafts and comments are skipped', () => {
    const drafts = ['<foliage material="grass"/>', foliage('old', 'grass').replace(' rendertechnique="grass"', '')]
    const { layers, notes } = readEmberLayers(onGrass(...drafts, `<!--${foliage('gone', 'grass')}-->`))
    expect(layers[0].plants).toEqual([])
    expect(notes.filter((note) => note.includes('left out'))).toHaveLength(2)
  })

  test('names map to your own plants, ignoring case', () => {
    const shrub = foliage('it', 'shrubbery')
    expect(plantOf(shrub).type).toBe('fern')
    for (const key of ['PLANTS/shrubs/bracken.mesh', 'bracken.MESH', 'bracken', 'IT']) {
      const plant = plantOf(shrub, { plants: { [key]: { src: '/own.glb' } } })
      expect([plant.src, plant.type, plant.scale]).toEqual(['/own.glb', undefined, [1, 2]])
    }
    const grass = foliage('it', 'grass')
    expect(plantOf(grass, { plants: { tuft: { map: '/own.png' } } })).toMatchObject({ map: '/own.png', crossed: true })
    expect(plantOf(grass, { plants: { tuft: 'reed' } })).toMatchObject({ type: 'reed', scale: [0.8, 1.2] })
  })
})

describe('layers', () => {
  const shaders = ['sand', 'grass', 'snow', 'rock', 'silt']
  const xml = terrain(
    layer('areaindex="7" diffusetexture="earth/D.dds" tilesize="4"'),
    layer('areaindex="0"'),
    layer('shadername="lava"', foliage('lava', 'grass')),
    ...shaders.map((shader) => layer(`shadername="${shader}"`, foliage(shader, 'shrubbery'))),
  )
  const growing = (height, options?) => {
    const landscape = createLandscape({ height, layers: readEmberLayers(xml, options).layers })
    const strip = { minX: -2, minZ: 0, maxX: 2, maxZ: 30 }
    return [...shaders, 'lava'].filter((name) => landscape.plantsIn(name, strip).length > 0)
  }

  test('are stacked as in the stock world', () => {
    const names = readEmberLayers(xml).layers.map(({ name }) => name)
    expect(names).toEqual(['Rock', 'Sand', 'Grass', 'Silt', 'Snow', 'Lava', 'Area 7'])
  })

  test('follow the stock rules, or yours', () => {
    expect([-20, 0.5, 1.2, 79, 90, 111].flatMap((height) => growing(height))).toEqual([
      ...['silt', 'sand', 'grass', 'grass', 'rock', 'snow'],
    ])
    expect([0.98, 2.1].map((rise) => growing((x) => 40 + rise * x))).toEqual([['grass'], ['rock']])
    expect(growing(0, { waterLevel: -30 })).toEqual(['grass'])
    expect(growing(10, { rules: { LAVA: { height: [5, 15] } } })).toEqual(['lava'])
  })

  test('take areas and textures', () => {
    const options = { areas: { 7: [{ center: [0, 0], radius: 99 }] }, textures: { 'earth/d.dds': '/e.png', x: '/x' } }
    const { layers, notes } = readEmberLayers(xml, options)
    expect(layers.at(-1)).toEqual({ name: 'Area 7', map: '/e.png', mapSize: 4, areas: options.areas[7], plants: [] })
    expect(notes.join()).toMatch(/textures has "x"/)
    expect(growing(10, options)).toEqual([])
  })

  test('note an attribute that is not read', () => {
    const { notes } = readEmberLayers(terrain(layer('shadername="sand" tileSize="4"')))
    expect(notes).toEqual(['The attribute tileSize of <layer> is ignored.'])
  })

  test('share no name with each other or with a plant', () => {
    const twice = layer('name="it" shadername="sand"', foliage('it', 'grass'))
    const { layers } = readEmberLayers(terrain(twice, twice))
    expect(layers.flatMap(({ name, plants }) => [name, plants[0].name])).toEqual(['it', 'it2', 'it3', 'it4'])
  })
})

describe('text', () => {
  const clean = onGrass(foliage('fougère', 'shrubbery'))

  test.each([
    `\uFEFF${clean}`,
    `\n  ${clean}\n\n`,
    clean.replaceAll('\n', ' \r\n\t'),
    clean.replaceAll('\n', '\r'),
    clean.replace(/>([\d.]+)</g, '> $1\u00A0\n<').replaceAll('"cluster"', '" cluster "'),
    clean.replace('>2<', '><![CDATA[2]]><').replace('è', '&#232;'),
    new TextEncoder().encode(`\uFEFF${clean}`),
  ])('as people save it gives the same (%#)', (xml) => {
    expect(readEmberLayers(xml)).toEqual(readEmberLayers(clean))
  })

  test('only standard entities are expanded', () => {
    const xml = `<!DOCTYPE terrain [<!ENTITY own "x">]><terrain><layers><layer shadername="sand" name="&own;&amp;lt;&#x41;"/></layers></terrain>`
    expect(readEmberLayers(xml).layers[0].name).toBe('&own;&lt;A')
  })

  test.each([
    [onGrass(foliage('it', 'grass', { falloff: '0,5' })), /falloff at line 9 is "0,5".*decimal point/],
    [`\r\n\r${onGrass(foliage('it', 'grass', { threshold: 256 }))}`, /threshold at line 13 is "256".*0 to 255/],
    [onGrass(foliage('it', 'grass', { density: '' })), /foliage at line 4 has no density/],
    [onGrass(foliage('it', 'grass', { clusterDistance: 0.1 })), /"it" at line 4.*Raise clusterDistance/],
    [`\n${clean.replace('</param>', '</parm>')}`, /damaged at line 6/],
    [clean.slice(0, clean.indexOf('</foliage>')), /damaged at line 12: the file ends/],
    [terrain(...Array(65).fill('<layer areaindex="1"/>')), /layer at line 67 is one more than the 64/],
    ['<html></html>', /<html>, not <terrain>/],
    [Buffer.from(clean, 'latin1'), /not UTF-8 text.*Save the file/],
    [Buffer.from(clean, 'utf16le'), /not UTF-8 text.*Save the file/],
    [' '.repeat(2 ** 20 + 1), /limit of 1 MiB/],
    ['', /empty/],
  ])('damage is named (%#)', (xml, message) => {
    expect(() => readEmberLayers(xml)).toThrow(message)
  })

  test('a file cut anywhere is refused with a line', () => {
    for (let length = 1; length < clean.length; length++)
      expect(() => readEmberLayers(clean.slice(0, length))).toThrow(/^Cannot read the Ember file: .*line \d+/)
  })
})

test.each([
  [{ plant: {} }, /option plant .*not a known field; use plants/],
  [{ plants: new Map() }, /option plants .*keys are names/],
])('both importers refuse the options %o', (options, message) => {
  expect(() => readEmberLayers(onGrass(), options)).toThrow(message)
  expect(() => readNelVegetation(new Uint8Array(), options)).toThrow(message)
})
