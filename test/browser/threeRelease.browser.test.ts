import { REVISION } from 'three'
import { expect, inject, test } from 'vitest'

test('the tests run on the release of three that they claim to', () => {
  expect(REVISION).toBe(inject('threeRange').split('.')[1])
})
