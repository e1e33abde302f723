import { GrassLayer, Terrain, Wind } from 'sward/webgpu'
import { Fn, uniform, vec3 } from 'three/tsl'
import { expect, test } from 'vitest'
import { Boundary } from '../support/Boundary'
import { mountTerrain } from '../support/mountTerrain'
import { isBlue, isRed } from '../support/Picture'

const lawn = (grass) => (
  <Terrain height={0}>
    <Wind time={0} />
    {grass}
  </Terrain>
)
const GRASS = { density: 30, fadeDistance: 15, lighting: 'unlit' }

test('TSL hooks draw as the same GLSL does, follow their uniforms, and compile only when their nodes change', async () => {
  const glow = uniform(1)
  // Each call makes new functions, as an inline prop does on each render.
  const shader = (channel) => ({
    displacement: Fn(({ offset }) => void offset.mulAssign(3)),
    color: ({ root }) => ({ color: vec3(0), emissive: channel.mul(glow).mul(root.x.greaterThan(0)) }),
  })
  const view = await mountTerrain(lawn(<GrassLayer {...GRASS} shader={shader(vec3(1, 0, 0))} />), {
    renderer: 'webgpu',
  })
  const red = await view.settle()
  expect(red.share(isRed, { left: 0.6, top: 0.6 })).toBeGreaterThan(0.9)
  expect(red.share(isRed, { right: 0.3 })).toBeLessThan(0.02)

  glow.value = 0
  const again = await view.gl.during(async () => {
    await view.update(lawn(<GrassLayer {...GRASS} shader={shader(vec3(1, 0, 0))} />))
    expect((await view.settle()).share(isRed)).toBe(0)
  })
  expect(again.links).toBe(0)

  glow.value = 1
  await view.update(lawn(<GrassLayer {...GRASS} shader={shader(vec3(0, 0, 1))} />))
  expect((await view.settle()).share(isBlue, { left: 0.6, top: 0.6 })).toBeGreaterThan(0.9)

  const glsl = {
    uniforms: { channel: { value: [1, 0, 0] } },
    displacement: 'offset *= 3.0;',
    color: 'color = vec3(0.0); emissive = channel * float(root.x > 0.0);',
  }
  await view.update(lawn(<GrassLayer {...GRASS} shader={glsl} />))
  expect((await view.settle()).difference(red, undefined, 2)).toBeLessThan(0.002)
  await view.finish()
  expect(view.consoleErrors).toEqual([])
})

test('a hook that cannot be built throws from its own plant', async () => {
  const view = await mountTerrain(lawn(null), { renderer: 'webgpu' })
  const faults = [
    [{ color: ({ colour }) => colour.mul(2) }, /shader\.color of the plant "grass" does not build: .*mul/],
    [{ color: () => ({ glow: vec3(1) }) }, /returns "glow", which is not one of color, emissive/],
    [{ color: 'color *= ashes;' }, /'ashes' : undeclared identifier\. Mend line 1/],
    [
      { displacement: 'float lifts[2]; lifts[0] = 1.0; offset.y += lifts[0];' },
      /cannot run on WebGPURenderer: .* TSL function/,
    ],
  ]
  for (const [index, [shader, message]] of faults.entries()) {
    const errors = []
    await view.update(
      lawn(
        <Boundary key={index} onError={(error) => errors.push(error.message)}>
          <GrassLayer {...GRASS} shader={shader} />
        </Boundary>,
      ),
    )
    await view.terrain.settled()
    await expect.poll(() => errors[0]).toMatch(message)
  }
  expect(view.error).toBeUndefined()
})
