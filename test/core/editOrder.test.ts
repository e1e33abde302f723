import { Color } from 'three'
import { expect, test } from 'vitest'
import { createLandscape } from '../../src/core'
import { createRandom } from '../../src/core/hash'
import { square, withPlant } from './support'

const DESCRIPTION = withPlant({ density: 1 }, { hills: { height: 6, scale: 6 } })
const create = (edits?) => createLandscape({ ...DESCRIPTION, edits })
const groundOf = (landscape) => String(landscape.heightfield(square(30)).args[2])
const raise = (x) => ({ mode: 'raise', at: [x, 0], radius: 4 })

function heard(landscape) {
  const edits = []
  landscape.onEdit((edit) => edits.push(edit))
  return edits
}

test.each(['saveEdits', 'toJSON'])('a client that joins by %s() during a stroke gets it once', (method) => {
  const host = create()
  const stroke = host.beginStroke({ mode: 'raise', radius: 4 })
  stroke.extend([0, 0])
  const client = method === 'toJSON' ? createLandscape(host.toJSON()) : create(host.saveEdits())
  host.onEdit(client.applyEdit)
  stroke.extend([5, 0])
  stroke.end()
  expect(groundOf(client)).toBe(groundOf(host))
})

test.each([1, 2, 3, 4])('strokes stay open through all other edits, and replay to the same bits (seed %i)', (seed) => {
  const random = createRandom(seed)
  const [host, client] = [create(), create()]
  host.onEdit(client.applyEdit)
  const edits = heard(host)
  const spot = () => [random() * 10, random() * 10]
  const strokes = ['smooth', 'flatten'].map((mode) => host.beginStroke({ mode, radius: 4, strength: 0.7 }))
  const [{ id }] = host.plantsIn('p', square(5))
  for (let step = 0; step < 6; step++) {
    for (const stroke of strokes) stroke.extend(spot())
    if (random() < 0.5) host.heightAt(0, 0)
    host.paint({ mode: 'raise', at: spot(), radius: 3 })
    host[step % 2 ? 'restorePlant' : 'removePlant'](id)
  }
  for (const stroke of seed % 2 ? strokes : strokes.toReversed()) stroke.end()
  expect(edits.slice(12).map(({ path }) => path.length)).toEqual([6, 6])
  expect(groundOf(client)).toBe(groundOf(host))
  expect(client.saveEdits()).toEqual(host.saveEdits())
  while (host.canUndo()) host.undo()
  expect([groundOf(host), groundOf(client)]).toEqual([groundOf(create()), groundOf(create())])
})

test('an edit made inside a listener reaches every listener after the edit that caused it', () => {
  const [host, client] = [create(), create()]
  host.onEdit((edit) => edit.mode === 'raise' && host.paint({ mode: 'flatten', level: 0, at: [0, 0], radius: 4 }))
  host.onEdit(client.applyEdit)
  let joiner
  host.onEdit(() => joiner ?? host.onEdit((joiner = create(host.saveEdits())).applyEdit))
  host.paint(raise(0))
  expect([host, client, joiner].map((landscape) => landscape.heightAt(0, 0))).toEqual([0, 0, 0])
  expect(joiner.saveEdits()).toEqual(host.saveEdits())
})

test('a listener that throws keeps no other from hearing, now or later', () => {
  const landscape = create()
  const stop = landscape.onEdit(() => {
    throw new Error('socket closed')
  })
  const edits = heard(landscape)
  expect(() => landscape.paint(raise(0))).toThrow('socket closed')
  stop()
  landscape.undo()
  expect(edits.map(({ type }) => type)).toEqual(['stroke', 'undo'])
})

test.each(['smooth', 'raise', 'flatten'])('a smooth stroke and a %s stroke beside it work in either order', (mode) => {
  const brushes = [
    { mode: 'smooth', at: [-8, 0], radius: 8, softness: 0 },
    { mode, at: [8, 0], radius: 8, softness: 0, level: 3 },
  ]
  const [forward, backward, second] = [brushes, brushes.toReversed(), [brushes[1]]].map((order) => {
    const landscape = create()
    for (const brush of order) landscape.paint(brush)
    return groundOf(landscape)
  })
  expect(forward).toBe(backward)
  expect(forward).not.toBe(second)
})

function spiked() {
  const landscape = createLandscape({ height: 0 })
  landscape.paint({ mode: 'raise', at: [0, 0], radius: 0.5, amount: 9 })
  return landscape
}

test.each([0.4, 0.9, 1.2, 1.9, 2, 3])('a smooth dab of %d cells levels a spike', (radius) => {
  const landscape = spiked()
  landscape.paint({ mode: 'smooth', at: [0.1, 0.1], radius })
  expect(landscape.heightAt(0, 0)).toBe(1)
})

test.each([0.9, 2, 8])('a smooth drag of radius %d in short steps levels a spike as a dab does', (radius) => {
  const landscape = spiked()
  const stroke = landscape.beginStroke({ mode: 'smooth', radius, softness: 0 })
  for (let x = -12; x < 12; x += 0.25) stroke.extend([x, 0])
  expect(landscape.heightAt(0, 0)).toBe(1)
})

test.each([2, 2.7, 6, 13])('a smooth stroke of radius %d gives the same ground point by point as at once', (radius) => {
  const random = createRandom(radius * 10)
  const landscape = create()
  const stroke = landscape.beginStroke({ mode: 'smooth', radius, softness: 0 })
  for (let step = 0; step < 40; step++) {
    stroke.extend([random() * 50 - 25, random() * 50 - 25], random())
    landscape.heightAt(0, 0)
  }
  stroke.end()
  expect(groundOf(landscape)).toBe(groundOf(create(landscape.saveEdits())))
})

test('undo in mid-drag takes back the drag, whatever a listener does on hearing of it', () => {
  const landscape = createLandscape({ height: 0 })
  const client = createLandscape({ height: 0 })
  landscape.onEdit((edit) => {
    if (edit.mode !== 'raise') return
    landscape.paint({ mode: 'lower', at: [20, 0], radius: 2 })
    throw new Error('socket closed')
  })
  landscape.onEdit(client.applyEdit)
  landscape.beginStroke({ mode: 'raise', radius: 2 }).extend([0, 0])
  expect(() => landscape.undo()).toThrow('socket closed')
  for (const each of [landscape, client]) expect([each.heightAt(0, 0), each.heightAt(20, 0)]).toEqual([0, -1])
})

test.each([
  'olive',
  'DarkSeaGreen',
  'rgb(200, 176, 74)',
  'rgba(10%,20%,50.5%,1)',
  'hsl(-40, 60%, 35%)',
  new Color('teal'),
])('a brush takes the colour %s as three does', (color) => {
  const landscape = create()
  const edits = heard(landscape)
  landscape.paint({ target: 'p', mode: 'tint', color, at: [0, 0], radius: 1 })
  const stroke = landscape.beginStroke({ target: 'p', mode: 'tint', color, radius: 1 })
  stroke.extend([0, 0])
  stroke.end()
  expect(edits.map((edit) => edit.color)).toEqual(Array(2).fill(`#${new Color(color).getHexString()}`))
})

test.each(['olvie', 'constructor', 'rgb(1, 2)', '#12345', {}])('%s is refused as a colour', (color) => {
  expect(() => create().paint({ target: 'p', mode: 'tint', color, at: [0, 0], radius: 1 })).toThrow('use a colour')
})
