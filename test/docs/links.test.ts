import { existsSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { PAGES, ROOT } from './pages'

const withoutCode = (text) => text.replace(/^ *```[^]*?^ *```/gm, '')

/** Returns the anchors that GitHub gives a page's headings. */
function anchorsOf(text) {
  return [...withoutCode(text).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  )
}

function isBroken(link, page) {
  const target = new URL(link, new URL(page, ROOT))
  if (target.protocol !== 'file:') return false
  if (!existsSync(target)) return true
  const anchor = decodeURIComponent(target.hash.slice(1))
  return anchor !== '' && !anchorsOf(readFileSync(target, 'utf8')).includes(anchor)
}

const brokenLinks = (page, text) =>
  [...withoutCode(text).matchAll(/\]\(([^)\s]+)/g)].map(([, link]) => link).filter((link) => isBroken(link, page))

test('a missing file and a missing anchor are found', () => {
  const text = '[a](editing.md#brush) [b](editing.md#comb) [c](#tiles) [d](#slates) ![e](gone.jpg) [f](../LICENSE)'
  expect(brokenLinks('docs/ground.md', text)).toEqual(['editing.md#comb', '#slates', 'gone.jpg'])
})

test.for([...PAGES.keys()])('every link in %s leads to a file or a heading', (page) => {
  expect(brokenLinks(page, PAGES.get(page))).toEqual([])
})
