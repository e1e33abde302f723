import { GrassLayer, OverdrawView } from 'sward'
import {
  BackSide,
  BoxGeometry,
  DataTexture,
  ImageLoader,
  Mesh,
  MeshBasicMaterial,
  Texture,
  TextureLoader,
  WebGLRenderTarget,
} from 'three'
import { expect, test } from 'vitest'
import { mountTerrain } from '../support/mountTerrain'
import { isBlue, isGreen, isMagenta, isRed, not } from '../support/Picture'
import { skipWithoutSharedData } from '../support/sharedData'
import { BLUE, CLEAR, FROM_THE_FRONT, GREEN, imageUrl, overdrawOf, RED, SQUARES, still, WHITE } from './scenes'

const card = (props) => SQUARES.grass({ lighting: 'unlit', ...props })
const counted = (plants) => still([<group key="plants">{plants}</group>, <OverdrawView key="view" step={1} />])
const onCard = (view, picture, x, y) => picture.at(...view.project([x - 0.5, 1 - y, 0]))

test('trimming shades at most 0.70 of the sample card, and the picture is the same', async (context) => {
  skipWithoutSharedData(context)
  const field = (trim) => (
    <GrassLayer variant="cards" map="/shared/cards/grassbushcc008.png" density={3} lighting="unlit" trim={trim} />
  )
  const view = await mountTerrain(still(null), { background: 'black', size: [320, 180] })
  const draw = async (content) => (await view.update(content), view.settle())
  const [whole, trimmed] = [await draw(still(field(false))), await draw(still(field(true)))]
  expect(whole.share(isGreen)).toBeGreaterThan(0.1)
  expect(trimmed.difference(whole, undefined, 24)).toBeLessThan(0.01)
  const [quads, polygons] = [await draw(counted(field(false))), await draw(counted(field(true)))].map(overdrawOf)
  expect(polygons.shaded / quads.shaded).toBeLessThan(0.7)
  expect(polygons.kept / quads.kept).toBeCloseTo(1, 1)
})

test('at most 40% of the shaded pixels of the built-in atlas are discarded', async () => {
  const view = await mountTerrain(counted(<GrassLayer variant="cards" />), { background: 'black' })
  const { discarded, shaded } = overdrawOf(await view.settle())
  expect(discarded / shaded).toBeGreaterThan(0.1)
  expect(discarded / shaded).toBeLessThan(0.4)
})

test('a grey JPEG as alphaMap cuts the card to its bright parts', async (context) => {
  skipWithoutSharedData(context)
  const url = '/shared/cards/fluffy-grass-alpha.jpeg'
  const view = await mountTerrain(still(card({ map: undefined, alphaMap: url, color: 'lime' })), FROM_THE_FRONT)
  const picture = await view.settle()
  const canvas = new OffscreenCanvas(32, 32).getContext('2d')
  canvas.drawImage(await new ImageLoader().loadAsync(url), 0, 0, 32, 32)
  const { data } = canvas.getImageData(0, 0, 32, 32)
  const agreeing = Array.from({ length: 1024 }).filter(
    (_, at) => isGreen(onCard(view, picture, ((at % 32) + 0.5) / 32, ((at >> 5) + 0.5) / 32)) === data[at * 4] > 127,
  )
  expect(picture.share(isGreen)).toBeGreaterThan(0.1)
  expect(agreeing.length / 1024).toBeGreaterThan(0.9)
})

const flag = (x, y) => (y < 0.5 ? (x < 0.5 ? RED : CLEAR) : x < 0.5 ? BLUE : GREEN)

test.for(Object.keys(SQUARES))('the map of %s is upright and not mirrored, however it is given', async (kind) => {
  const url = imageUrl(flag)
  const rows = (...texels) => new DataTexture(Uint8Array.from(texels.flat()), 2, 2)
  const maps = [
    () => url,
    () => new TextureLoader().load(url),
    () => new Texture(Object.assign(new Image(), { src: imageUrl(flag, 50) })),
    () => rows(BLUE, GREEN, RED, CLEAR),
    () => Object.assign(rows(RED, CLEAR, BLUE, GREEN), { flipY: true }),
  ]
  const view = await mountTerrain(still(null), FROM_THE_FRONT)
  for (const map of maps) {
    await view.update(still(SQUARES[kind]({ map: map(), lighting: 'unlit' })))
    const picture = await view.settle()
    const corners = [0.15, 0.85].flatMap((y) => [0.15, 0.85].map((x) => onCard(view, picture, x, y)))
    expect([isRed, isMagenta, isBlue, isGreen].map((is, at) => is(corners[at]))).toEqual([true, true, true, true])
  }
})

test('an alphaMap keeps its detail beside a smaller map', async () => {
  const alphaMap = imageUrl((x) => (x < 0.25 ? WHITE : [0, 0, 0, 255]))
  const view = await mountTerrain(still(card({ map: imageUrl(() => RED, 1), alphaMap })), FROM_THE_FRONT)
  const picture = await view.settle()
  expect([0.2, 0.3].map((x) => isRed(onCard(view, picture, x, 0.5)))).toEqual([true, false])
})

test('atlas cells are numbered in reading order, and picked evenly or by weight', async () => {
  // The top row is red, green and blue on the left; the bottom row is the same on the right.
  const map = imageUrl(
    (x, y) => ((x * 3) % 1 < 0.5 === y < 0.5 ? [RED, GREEN, BLUE][Math.floor(x * 3)] : CLEAR),
    96,
    64,
  )
  const view = await mountTerrain(still(null), FROM_THE_FRONT)
  for (let cell = 0; cell < 6; cell++) {
    const variants = Array.from({ length: 6 }, (_, index) => Number(index === cell))
    await view.update(still(card({ map, atlas: [3, 2], variants })))
    const picture = await view.settle()
    const sides = [0.25, 0.75].map((x) => [isRed, isGreen, isBlue][cell % 3](onCard(view, picture, x, 0.5)))
    expect(sides).toEqual([cell < 3, cell >= 3])
  }
  view.look([0, 9, 9], [0, 0, 0])
  const shares = async (variants) => {
    await view.update(still(card({ map, atlas: [3, 2], variants, population: undefined, density: 8, height: 0.4 })))
    const picture = await view.settle()
    return [isRed, isGreen, isBlue].map((is) => picture.share(is) / picture.share(not(isMagenta)))
  }
  for (const share of await shares(undefined)) expect(Math.abs(share - 1 / 3)).toBeLessThan(0.07)
  const [red, green, blue] = await shares([3, 0, 1, 0, 0, 0])
  expect(Math.abs(red / (red + blue) - 0.75)).toBeLessThan(0.07)
  expect(green).toBeLessThan(0.02)
})

const hairs = imageUrl((x, y) => (Math.sin(x * 150 + 9 * Math.sin(y * 7 + x * 31)) > 0.5 ? GREEN : CLEAR), 256)

// Hairs blur to an even third, all of which plain mipmaps would lose.
test.for([
  ['the built-in atlas', { map: undefined, color: 'lime', tipColor: 'lime', width: 1 }, 0.1],
  ['hairs', { map: hairs }, 0.4],
])('a far card of %s keeps its coverage and its colour', async ([, props, tolerance]) => {
  const view = await mountTerrain(still(card(props), { quality: 8 }), { ...FROM_THE_FRONT, size: [256, 256] })
  const measure = async (metres) => {
    view.look([0, 0.5, metres], [0, 0.5, 0])
    const picture = await view.settle()
    const side = view.project([0.5, 0, 0])[0] - view.project([-0.5, 0, 0])[0]
    return { cover: picture.where(isGreen).length / side ** 2, brightness: picture.brightness(isGreen) }
  }
  const [near, far] = [await measure(1.3), await measure(9)]
  expect(near.cover).toBeGreaterThan(0.3)
  expect(Math.abs(far.cover / near.cover - 1)).toBeLessThan(tolerance)
  expect(Math.abs(far.brightness / near.brightness - 1)).toBeLessThan(0.1)
})

test.for(Object.keys(SQUARES))('under MSAA, %s has smooth edges and lets no page through', async (kind) => {
  const map = imageUrl((x, y) => (Math.hypot(x - 0.5, y - 0.5) < 0.25 ? CLEAR : GREEN))
  const view = await mountTerrain(still(SQUARES[kind]({ map, lighting: 'unlit' })), FROM_THE_FRONT)
  await view.settle()
  const { gl, scene } = view.state
  // The middle holds the rim of the hole, and no edge of a triangle.
  const middle = (samples) => {
    const target = new WebGLRenderTarget(96, 96, { samples })
    const bytes = new Uint8Array(56 * 56 * 4)
    gl.setRenderTarget(target)
    gl.render(scene, view.camera)
    gl.readRenderTargetPixels(target, 20, 20, 56, 56, bytes)
    target.dispose()
    return Array.from({ length: 56 * 56 }, (_, at) => bytes.subarray(at * 4, at * 4 + 4))
  }
  const isPartial = ([red]) => red > 20 && red < 235
  const sampled = middle(4)
  expect(sampled.filter(isPartial).length).toBeGreaterThan(40)
  expect(sampled.filter(([, , , alpha]) => alpha < 255)).toHaveLength(0)
  expect(middle(0).filter(isPartial)).toHaveLength(0)
})

test.for(Object.keys(SQUARES))('under MSAA with no background, %s lets no page through', async (kind) => {
  const map = imageUrl((x, y) => (Math.hypot(x - 0.5, y - 0.5) < 0.25 ? CLEAR : GREEN))
  const view = await mountTerrain(still(SQUARES[kind]({ map, lighting: 'unlit' })), FROM_THE_FRONT)
  await view.settle()
  const { gl, scene } = view.state
  const backdrop = new Mesh(new BoxGeometry(40, 40, 40), new MeshBasicMaterial({ color: 'red', side: BackSide }))
  scene.add(backdrop).background = null
  gl.setClearAlpha(0)
  const target = new WebGLRenderTarget(96, 96, { samples: 4 })
  const bytes = new Uint8Array(96 * 96 * 4)
  gl.setRenderTarget(target)
  gl.render(scene, view.camera)
  gl.readRenderTargetPixels(target, 0, 0, 96, 96, bytes)
  target.dispose()
  expect(bytes.filter((red, at) => at % 4 === 0 && red > 20 && red < 235).length).toBeGreaterThan(40)
  expect(bytes.filter((alpha, at) => at % 4 === 3 && alpha < 255)).toHaveLength(0)
})

test('blades hand over to cards with no gap and no step in brightness', async () => {
  const view = await mountTerrain(still(null), { size: [256, 128], eye: [0.13, 2.5, 0.37], target: [0.13, 0, -8] })
  const bands = async (props, drawGround, measure) => {
    await view.update(still(<GrassLayer patchiness={0} fadeDistance={40} {...props} />, { drawGround }))
    const picture = await view.settle()
    const rows = [4, 5, 6, 7, 8.5, 10, 12, 14, 17].map((metres) => view.project([0, 0.3, -metres])[1] / picture.height)
    return rows.slice(1).map((top, at) => measure(picture, { top, bottom: rows[at] }))
  }
  const brightness = (picture, window) => picture.brightness(undefined, window)
  const gaps = (picture, window) => picture.share(isMagenta, window)
  const [blades, mixed] = [await bands({}, true, brightness), await bands({ cardsFrom: 8 }, true, brightness)]
  const ratios = mixed.map((value, at) => value / blades[at])
  for (let at = 1; at < ratios.length; at++) {
    expect(Math.abs(ratios[at] - ratios[at - 1]), String(ratios)).toBeLessThan(0.08)
    expect(Math.abs(ratios[at] - 1), String(ratios)).toBeLessThan(0.15)
  }
  const [bladeGaps, mixedGaps] = [await bands({}, false, gaps), await bands({ cardsFrom: 8 }, false, gaps)]
  mixedGaps.forEach((share, at) => expect(share).toBeLessThan(bladeGaps[at] + 0.05))
})
