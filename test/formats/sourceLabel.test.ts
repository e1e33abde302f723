import { loadLandscape } from 'sward/core'
import { expect, test } from 'vitest'
import { sourceLabel } from '../../src/core/sourceLabel'

test.each([
  ['/maps/a.png?key=SECRET#b', '/maps/a.png'],
  [new URL('https://me:SECRET@example.com/a@2x.png#SECRET'), 'https://example.com/a@2x.png'],
  ['data:image/png;base64,SECRET', 'data:image/png…'],
  [' DATA:,SECRET', 'DATA:…'],
  ['blob:https://example.com/1234', 'blob:…'],
  [new File([], 'hill #2.png'), 'hill #2.png'],
  [new Uint8Array(2), 'the given bytes'],
])('the label of %s is %s', (source, label) => {
  expect(sourceLabel(source)).toBe(label)
})

test.each([
  { tiles: { url: '/tiles?key=SECRET', encoding: 'terrarium', origin: [0, 0] } },
  { tiles: 'https://me:SECRET@example.com/{z}' },
  { hills: 'data:;base64,SECRET' },
])('a refused prop prints no key: %j', async (description) => {
  const { message } = await loadLandscape(description).catch((error) => error)
  expect(message).toMatch(/^Sward: .* is "/)
  expect(message).not.toContain('SECRET')
})
