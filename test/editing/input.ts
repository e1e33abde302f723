import { cdp } from 'vitest/browser'

type Pixel = [x: number, y: number]

/** The browser takes input in the pixels of the top page, in which the test's frame may be scaled. */
function onPage([x, y]: Pixel) {
  const { left, top, width } = window.frameElement.getBoundingClientRect()
  const scale = width / window.innerWidth
  return { x: left + x * scale, y: top + y * scale }
}

const mouse = (type: string, at: Pixel, extra = {}) =>
  cdp().send('Input.dispatchMouseEvent', { type, ...onPage(at), ...extra })

/** Real input, from a mouse unless `extra` says otherwise. */
export const pointer = {
  hover: (at: Pixel) => mouse('mouseMoved', at),
  down: (at: Pixel, extra = {}) => mouse('mousePressed', at, { button: 'left', buttons: 1, clickCount: 1, ...extra }),
  move: (at: Pixel, extra = {}) => mouse('mouseMoved', at, { button: 'left', buttons: 1, ...extra }),
  up: (at: Pixel, extra = {}) => mouse('mouseReleased', at, { button: 'left', clickCount: 1, ...extra }),
}

/** One move for each further pixel, however far: the fastest stroke there is. */
export async function drag(path: Pixel[], extra = {}) {
  await pointer.down(path[0], extra)
  for (const at of path.slice(1)) await pointer.move(at, extra)
  await pointer.up(path.at(-1), extra)
}

/** `fingers` are by id. For 'touchEnd' they are those that lift, and none means all. */
export function touch(type: string, fingers: Record<number, Pixel> = {}) {
  const touchPoints = Object.entries(fingers).map(([id, at]) => ({ id: Number(id), ...onPage(at) }))
  return cdp().send('Input.dispatchTouchEvent', { type, touchPoints })
}

export async function swipe(from: Pixel, to: Pixel) {
  await touch('touchStart', [from])
  await touch('touchMove', [to])
  await touch('touchEnd')
}
