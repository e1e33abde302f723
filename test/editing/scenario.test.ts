import { createLandscape } from 'sward/core'
import { expect, test } from 'vitest'
import { DESCRIPTION, digestOf, editEveryWay } from './scenario'

test('Node edits and reopens to the plants, ground and file that the browser does', async () => {
  const landscape = createLandscape(DESCRIPTION)
  editEveryWay(landscape)
  const digest = await digestOf(landscape)
  await expect(digest).toMatchFileSnapshot('scenario.digest')
  expect(await digestOf(createLandscape({ ...DESCRIPTION, edits: landscape.saveEdits() }))).toBe(digest)
})
