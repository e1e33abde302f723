import { expect, test } from 'vitest'
import { reuse } from '../../src/core/sameData'

test('an equal value gives way to the previous one', () => {
  const previous = { size: [1, 2], data: Uint8Array.of(3) }
  expect(reuse(previous, { size: [1, 2], data: Uint8Array.of(3) })).toBe(previous)
})

test('a changed value keeps the identity of its equal parts', () => {
  const previous = { seed: 1, layers: [{ name: 'a' }, { name: 'b' }] }
  const next = { seed: 2, layers: [{ name: 'a' }, { name: 'c' }] }
  const result = reuse(previous, next)
  expect(result).toEqual(next)
  expect(result.layers[0]).toBe(previous.layers[0])
})

test('a ref is neither copied nor replaced by another, since React fills it in later', () => {
  const [first, second] = [{ current: null }, { current: null }]
  expect(reuse({ sun: first }, { sun: second }).sun).toBe(second)
  expect(reuse({ occluders: [{ current: 'house' }] }, { occluders: [second] }).occluders[0]).toBe(second)
})
