import { createLandscape } from 'sward/core'
import { DataTexture } from 'three'
import { expect, test } from 'vitest'
import { LAYER_PRESETS } from '../../src/core/description/layerLook'
import { groupSlices } from '../../src/features/ground/slices'
import { paintPreset } from '../../src/species/ground/groundPresets'
import { SIDE, TEXELS } from '../../src/species/ground/noiseField'
import { COLOR_RANGE } from '../../src/species/ground/packRelief'

test.for(LAYER_PRESETS)('%s is painted in small steps, tiles, and averages to its colour and to level', (name) => {
  const work = paintPreset(name)
  let [step, steps] = [work.next(), 0]
  for (; !step.done; steps++) step = work.next()
  expect(steps).toBeGreaterThan(150)
  const bytes = step.value

  const meanOf = (image, channel) => {
    let sum = 0
    for (let at = 0; at < TEXELS; at++) sum += bytes[(image * TEXELS + at) * 4 + channel]
    return sum / TEXELS / 255
  }
  for (const channel of [0, 1, 2]) expect(meanOf(0, channel) * COLOR_RANGE).toBeCloseTo(1, 1)
  for (const channel of [0, 1]) expect(meanOf(1, channel)).toBeCloseTo(0.5, 1)

  // The step in height across the image's border is like the steps inside it.
  for (const [across, along] of [
    [1, SIDE],
    [SIDE, 1],
  ]) {
    const stepAfter = (line) => {
      let sum = 0
      const heightAt = (row, at) => bytes[((row % SIDE) * across + at * along) * 4 + 3]
      for (let at = 0; at < SIDE; at++) sum += Math.abs(heightAt(line, at) - heightAt(line + 1, at))
      return sum
    }
    const inside = Math.max(...[40, 130, 255, 300, 390, 470].map(stepAfter))
    expect(stepAfter(SIDE - 1)).toBeLessThan(1.5 * inside)
  }
})

const sliceOf = (width, height = width) => ({ sources: [new DataTexture(null, width, height)], isDetail: false })
const shapesOf = ({ groups }) => groups.map(({ width, height, slices }) => [width, height, slices.length])

test('one large photo does not enlarge the other maps, and equal maps share a slice', () => {
  const shared = sliceOf(1024)
  const grouped = groupSlices([sliceOf(4096, 3000), shared, { ...shared }, sliceOf(600), sliceOf(2)], 16384)
  expect(shapesOf(grouped)).toEqual([
    [256, 256, 1],
    [1024, 1024, 2],
    [4096, 3000, 1],
  ])
  expect(grouped.reducedTo).toBeUndefined()
})

test('maps that would take too much memory, or that the GPU cannot hold, are scaled down and reported', () => {
  const many = groupSlices(
    Array.from({ length: 32 }, () => sliceOf(4096)),
    16384,
  )
  expect([shapesOf(many), many.reducedTo]).toEqual([[[2048, 2048, 32]], 2048])
  expect(groupSlices([sliceOf(5000)], 4096).reducedTo).toBe(4096)
})

test('materials round-trip through the JSON, and bad ones are refused by name', () => {
  const layer = {
    preset: 'sand',
    normalMap: '/n.png',
    roughnessMap: '/r.png',
    aoMap: '/r.png',
    displacementMap: '/d.png',
    tiling: 'regular',
  }
  expect(createLandscape({ layers: [layer] }).toJSON().layers[0]).toMatchObject(layer)
  expect(() => createLandscape({ layers: [{ preset: 'lava' }] })).toThrow(/preset.*lava.*'soil', 'rock'/)
  expect(() => createLandscape({ layers: [{ normalMap: 3 }] })).toThrow(/normalMap.*URL or a Texture/)
})
