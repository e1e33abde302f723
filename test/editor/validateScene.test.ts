import { expect, test } from 'vitest'
import { validateScene } from '../../src/editor/state/validateScene'

test('the editor accepts layers and plants that keep to named meshes', () => {
  const scene = (on) => ({ layers: [{ name: 'lawn', on, plants: [{ name: 'fern', type: 'fern', on }] }], wind: {} })
  expect(() => validateScene(scene('Lawn'), false)).not.toThrow()
  expect(() => validateScene(scene(5), false)).toThrow("lawn's on is 5")
})
