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
