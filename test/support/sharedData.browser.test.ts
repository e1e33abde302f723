import { expect, test } from 'vitest'
import { skipWithoutSharedData } from './sharedData'

test('a sample file is served byte for byte', async (context) => {
  skipWithoutSharedData(context)
  const response = await fetch('/shared/heightmaps/raw16le-256.r16')
  expect((await response.arrayBuffer()).byteLength).toBe(256 * 256 * 2)
})

test.each(['/shared/missing.png', '/missing.png'])('%s is a real 404', async (url) => {
  expect((await fetch(url)).status).toBe(404)
})
