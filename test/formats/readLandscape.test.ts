import { createLandscape } from 'sward/core'
import { readLandscape } from 'sward/formats'
import { expect, test } from 'vitest'

const saved = createLandscape({ seed: 7, layers: [{ name: 'pré\u00A0"1"', plants: [{ type: 'fern' }] }] }).toJSON()
const clean = JSON.stringify(saved, null, 2)

test.each([
  clean,
  `\uFEFF \n${clean}\u00A0\n`,
  clean.replaceAll('\n', ' \r\n'),
  clean.replaceAll('\n', '\r'),
  clean.replaceAll('  ', '\u00A0'),
  new TextEncoder().encode(`\uFEFF${clean}`).buffer,
])('JSON as people save it gives the same (%#)', (json) => {
  expect(readLandscape(json)).toStrictEqual(saved)
})

test('the files that it names are left for later', () => {
  const description = { heightmap: '/valley.png', layers: [{ mask: '/m.png', plants: [{ mask: '/n.png' }] }] }
  expect(readLandscape(JSON.stringify(description))).toEqual(description)
})

test.each([
  ['{\r"seed": 1,\r\n"size": nope}', /damaged at line 3/],
  ['{\n"seed": 1,\n}', /damaged at line [23].*trailing commas/],
  ['{\n"seed": 1,\n"layers": [', /damaged at line 3/],
  ['['.repeat(1e5), /JSON is damaged/],
  ['{"layers": [{"plants": [{"density": "2"}]}]}', /layers\[0]\.plants\[0]\.density is "2"/],
  ['{"layers": [{"name": "a"}, {"name": "a"}]}', /two layers have the name "a"/],
  ['{"height": 0, "hills": {}}', /only one/],
  ['{"heightmap": {"data": [0, 0, null, 0], "width": 2, "height": 2}}', /column 0, row 1/],
  ['{"version": 2}', /newer sward/],
  ['{"version": "1"}', /use the number 1/],
  ['[]', /an array/],
  ['null', /is null/],
  [Buffer.from(`\uFEFF${clean}`, 'utf16le'), /not UTF-8/],
])('damage is named (%#)', (json, message) => {
  expect(() => readLandscape(json)).toThrow(message)
})

test('the meshes that `on` names are left for the surface to check', () => {
  const description = { layers: [{ on: 'Lawn', plants: [{ on: ['Bed', 'Wall'] }] }] }
  expect(readLandscape(JSON.stringify(description))).toEqual(description)
  expect(() => readLandscape('{ "layers": [{ "on": 5 }] }')).toThrow('layers[0].on is 5')
})
