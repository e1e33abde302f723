/**
 * Makes WebGL's draw calls do nothing but count, until `restore`. Programs are still compiled, linked and checked. This
 * is for tests that read no pixels: software WebGL spends most of its time on the first draw with each program.
 * It uses nothing from outside itself, so that Playwright can send it to a page.
 */
export function skipDraws() {
  const DRAW_CALLS = ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']
  const { prototype } = WebGL2RenderingContext
  const originals = Object.fromEntries(DRAW_CALLS.map((name) => [name, prototype[name]]))
  const skipped = { count: 0, restore: () => void Object.assign(prototype, originals) }
  for (const name of DRAW_CALLS) prototype[name] = () => void skipped.count++
  return skipped
}
