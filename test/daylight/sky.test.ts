import { Vector3 } from 'three'
import { beforeAll, expect, test, vi } from 'vitest'
import { createCloudTexture, SHADOW_RAMP, shadowStart } from '../../src/engine/environment/cloudTexture'
import { isPaintingTextures } from '../../src/engine/environment/tilingTexture'
import { DEFAULT_DAYLIGHT } from '../../src/features/daylight/daylightSettings'
import { SkyState } from '../../src/features/daylight/SkyState'
import { findSun } from '../../src/features/daylight/sunPosition'

const sunAt = (settings) => findSun({ ...DEFAULT_DAYLIGHT, ...settings }, new Vector3())
const elevationAt = (settings) => (Math.asin(sunAt(settings).y) * 180) / Math.PI

test('the sun rises in the east, stands toward the equator at noon and sets in the west', () => {
  expect(sunAt({ hour: 6 }).x).toBeGreaterThan(0.98)
  expect(sunAt({ hour: 18 }).x).toBeLessThan(-0.98)
  expect([5.4, 5.6, 18.4, 18.6].map((hour) => elevationAt({ hour }) > 0)).toEqual([false, true, true, false])
  expect(elevationAt({ hour: 12 })).toBeCloseTo(53)
  expect(elevationAt({ hour: 12, latitude: -20 })).toBeCloseTo(78)
  expect(sunAt({ hour: 12 }).z).toBeGreaterThan(0.5)
  expect(sunAt({ hour: 12, latitude: -45 }).z).toBeLessThan(-0.5)
  expect(sunAt({ hour: 12, north: 90 }).x).toBeCloseTo(-sunAt({ hour: 12 }).z)
})

test.for([0, 0.35, 1])('at a cloudiness of %d, no minute of the day jumps or is black', (cloudiness) => {
  const state = new SkyState()
  for (const latitude of [8, 45, -90]) {
    let last
    for (let minute = 0; minute <= 24 * 60; minute++) {
      state.update({ ...DEFAULT_DAYLIGHT, hour: minute / 60, cloudiness, latitude })
      const { direct, ambient, zenith, glow } = state.colors
      const light = [...state.toLight].map((part) => part * direct.r)
      const now = [...light, ...ambient, ...zenith, ...glow]
      const step = last ? Math.max(...now.map((value, at) => Math.abs(value - last[at]))) : 0
      if (!state.values.every(Number.isFinite) || step > 0.3 || ambient.g < 0.4 || ambient.b < ambient.r)
        expect.unreachable(
          `minute ${minute} at ${latitude} degrees: a step of ${step}, and ${[...ambient]} in the shade`,
        )
      last = now
    }
  }
})

beforeAll(async () => {
  createCloudTexture()
  await vi.waitUntil(() => !isPaintingTextures(), { timeout: 10_000 })
})

test.for([0, 0.15, 0.5, 0.8, 1])('a coverage of %d shades that share of the land', (coverage) => {
  const depths = createCloudTexture().image.data.filter((_, at) => at % 4 === 0)
  const shaded = depths.filter((depth) => depth / 255 > shadowStart(coverage) + SHADOW_RAMP / 2)
  expect(shaded.length / depths.length).toBeCloseTo(coverage, 1)
})

test('the origin starts in the sun at every hour of the day, under half a sky of clouds', () => {
  const state = new SkyState()
  const { data, width } = state.cloudMap.image
  for (let hour = 6; hour <= 18; hour++) {
    state.update({ ...DEFAULT_DAYLIGHT, hour, cloudiness: 0.5 })
    const { values } = state
    const texel = (axis) =>
      Math.floor((values[40 + axis] + values[42 + axis] * values[31] * values[27] + 2) * width) % width
    expect(data[4 * (texel(1) * width + texel(0))] / 255).toBeLessThan(shadowStart(0.5))
  }
})
