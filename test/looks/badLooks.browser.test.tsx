import { CloudShadows, Foliage, GrassLayer, OverdrawView, StaticShadows } from 'sward'
import { CompressedTexture, DataTexture, RedFormat } from 'three'
import { expect, test } from 'vitest'
import { mountTerrain } from '../support/mountTerrain'
import { CLEAR, GREEN, imageUrl, PANEL, QUAD, still, WHITE } from './scenes'

const cards = (props) => <GrassLayer name="turf" variant="cards" density={1} {...props} />
const notAnImage = URL.createObjectURL(new Blob(['<!doctype html>']))
const solid = imageUrl(() => GREEN)
const clear = imageUrl(() => CLEAR)
const halves = (left, right) => imageUrl((x, y) => (x < 0.5 ? (y < 0.5 ? CLEAR : left) : right))

test.for([
  ['a map with no opacity', cards({ map: solid }), /map of "turf" has no opacity.*alphaMap/],
  ['a white alphaMap', cards({ map: solid, alphaMap: imageUrl(() => WHITE) }), /alphaMap of "turf" has no opacity/],
  ['a clear map', cards({ map: clear }), /map of "turf" is empty/],
  ['an empty cell', cards({ map: halves(GREEN, CLEAR), atlas: [2, 1] }), /empty.*column 2, row 1/],
  ['a solid cell', cards({ map: halves(GREEN, GREEN), atlas: [2, 1] }), /no opacity.*column 2, row 1/],
  ['more weights than cells', cards({ map: PANEL, variants: [1, 2] }), /variants/],
  ['an atlas with no map', cards({ atlas: [2, 2] }), /atlas but no map/],
  ['an atlas of no cells', cards({ map: PANEL, atlas: [0, 2] }), /atlas/],
  ['a map that is no image', cards({ map: notAnImage }), /map of "turf".*could not be loaded/],
  ['a compressed map', cards({ map: new CompressedTexture([], 4, 4) }), /cannot be read/],
  ['a one-channel map', cards({ map: new DataTexture(new Uint8Array(4), 2, 2, RedFormat) }), /8-bit RGBA/],
  ['a map past the limit', cards({ map: imageUrl(() => GREEN, 8193, 1) }), /8193 × 1.*8192/],
  ['crossed billboards', cards({ billboard: true, crossed: true }), /billboard and crossed/],
  ['cards that hand over', cards({ cardsFrom: 9 }), /cardsFrom/],
  ['a map on blades', <GrassLayer map={PANEL} />, /map, which only cards use/],
  ['dynamic blending', cards({ alphaBlend: true, lighting: 'dynamic' }), /alphaBlend and lighting/],
  ['one-sided blending', <Foliage type="fern" alphaBlend doubleSided={false} />, /alphaBlend and doubleSided/],
  ['an unlit best side', cards({ bestSided: true, lighting: 'unlit' }), /bestSided and lighting/],
  ['an unknown preset', <GrassLayer preset="jungle" />, /preset.*meadow/],
  ['a colorMap that is no image', <GrassLayer colorMap={notAnImage} />, /colorMap.*could not be loaded/],
  ['a clear map on a shape', <Foliage shape={QUAD} map={clear} />, /map of "foliage" is empty/],
  ['a map with no uvs', <Foliage shape={{ ...QUAD, uvs: undefined }} map={PANEL} />, /no uvs/],
  ['too few uvs', <Foliage shape={{ ...QUAD, uvs: [0, 1] }} />, /2 numbers in shape\.uvs/],
  ['an index past the vertices', <Foliage shape={{ ...QUAD, indices: [0, 1, 4] }} />, /indices/],
  ['a cloud map that is no image', <CloudShadows map={notAnImage} />, /CloudShadows.*could not be loaded/],
  ['a coverage in per cent', <CloudShadows coverage={40} />, /CloudShadows.*coverage/],
  ['an occluder given by name', <StaticShadows occluders={['house']} />, /StaticShadows.*occluders/],
  ['an overdraw step of 0', <OverdrawView step={0} />, /OverdrawView.*step/],
])('%s is refused', async ([, content, message]) => {
  const view = await mountTerrain(still(content, { size: 8 }), { size: [16, 16] })
  view.terrain?.settled()
  expect((await view.failure()).message).toMatch(message)
})
