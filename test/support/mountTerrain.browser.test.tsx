import { GrassLayer, Terrain } from 'sward'
import { expect, test } from 'vitest'
import { mountTerrain } from './mountTerrain'
import { isBlue, isMagenta, isRed } from './Picture'

const field = (color: string, density = 50) => (
  <Terrain height={0} drawGround={false}>
    <GrassLayer color={color} tipColor={color} density={density} fadeDistance={20} />
  </Terrain>
)

test('the harness draws, updates, counts and catches', async () => {
  const view = await mountTerrain(field('red'))
  const picture = await view.settle()
  expect(picture.share(isMagenta, { bottom: 0.2 })).toBe(1)
  expect(picture.share(isRed, { top: 0.5 })).toBeGreaterThan(0.2)
  expect(view.gl.read().triangles).toBeGreaterThan(100)

  await view.update(field('blue'))
  expect(view.draw().share(isBlue, { top: 0.5 })).toBeGreaterThan(0.2)
  expect(view.consoleErrors).toEqual([])

  await view.update(field('blue', -1))
  expect((await view.failure()).message).toMatch(/density/)
})
