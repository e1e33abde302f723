import { afterEach, expect, test, vi } from 'vitest'
import { createLandscape } from '../../src/core'
import { LiveLandscape } from '../../src/engine/landscape/LiveLandscape'
import { square } from './support'

const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
afterEach(() => warn.mockClear())

const ROCK = { name: 'rock', density: 0.2, footprint: 0.6 }
const meadow = (avoid, ...others) => ({
  height: 0,
  layers: [{ plants: [{ name: 'grass', kind: 'grass', density: 5, avoid }, ...others] }],
})
const grassOf = (landscape) => landscape.plantsIn('grass', square(5))

/** Shows a description as a page does, until it has settled. */
function page() {
  const live = new LiveLandscape({ onChange() {}, onError() {}, onRecoverableError() {} })
  return (description) => {
    live.set(description, undefined, undefined)
    live.reportUnapplied()
    return live.landscape
  }
}

test('on a page, grass avoids rocks while they are there, and grows freely while they are not', () => {
  const show = page()
  const [free, thinned] = [meadow([]), meadow('rock', ROCK)].map((each) => grassOf(createLandscape(each)))
  expect(thinned.length).toBeLessThan(free.length)
  expect(grassOf(show(meadow('rock')))).toEqual(free)
  expect(grassOf(show(meadow('rock', ROCK)))).toEqual(thinned)
  expect(grassOf(show(meadow('rock')))).toEqual(free)
})

test('a name that has never been there gives one warning, and one that was switched off gives none', () => {
  const show = page()
  for (const others of [[ROCK], [], [ROCK]]) show(meadow(['rock', 'rokc'], ...others))
  expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringMatching(/"grass" should avoid "rokc".*grass, rock/))
})

test("a server refuses such a name, and a page's JSON leaves it out", () => {
  const description = meadow(['rock', 'tree'], ROCK)
  expect(() => createLandscape(description)).toThrow(/"grass" should avoid "tree".*one of: grass, rock/)
  const shown = page()(description)
  expect(grassOf(createLandscape(shown.toJSON()))).toEqual(grassOf(shown))
})
