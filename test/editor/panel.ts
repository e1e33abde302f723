import { fireEvent, screen } from '@testing-library/react'
import { vi } from 'vitest'

export const WAIT = { timeout: 20_000, interval: 10 }

/** Each input has its path in leva as its id. `page` is the document of a tab. */
export const field = (path, page = document) => vi.waitUntil(() => page.getElementById(path), WAIT)
export const told = (text) => screen.findByText(text, {}, WAIT)
export const press = async (text) => fireEvent.click(await screen.findByText(text, { selector: 'button' }, WAIT))

export async function enter(path, value, page = document) {
  const box = await field(path, page)
  fireEvent.change(box, { target: { value: String(value) } })
  fireEvent.blur(box)
}

export async function choose(path, text) {
  const optionOf = async () => [...(await field(path)).options].find((option) => option.text === text)
  const { value } = await vi.waitUntil(optionOf, WAIT)
  fireEvent.change(await field(path), { target: { value } })
}

/** What an input shows. */
export function shownIn(path, page = document) {
  const input = page.getElementById(path)
  if (input?.tagName === 'SELECT') return input.nextElementSibling.textContent
  return input?.type === 'checkbox' ? input.checked : input?.value
}
