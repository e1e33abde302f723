import { loadLandscape } from 'sward/core'
import { heightmapFiles, SIDES } from './heightmapFiles.js'

/** How long a file takes to become ground in a page, and the longest that the page stands still meanwhile. */
export async function measureDecoding() {
  // The first decodes of a browser that has just started would time its start.
  for (const [, heightmap] of heightmapFiles(SIDES[0])) await loadLandscape({ heightmap })
  const rows = []
  for (const side of SIDES) {
    for (const [format, heightmap] of heightmapFiles(side)) {
      await new Promise((resolve) => setTimeout(resolve))
      const start = performance.now()
      let [last, stall] = [start, 0]
      const tick = () => {
        stall = Math.max(stall, performance.now() - last)
        last = performance.now()
      }
      const timer = setInterval(tick, 4)
      await loadLandscape({ heightmap })
      clearInterval(timer)
      tick()
      const name = `${format}, ${side}²`
      rows.push({ name: `${name}: ms`, sward: last - start }, { name: `${name}: longest stall, ms`, sward: stall })
    }
  }
  return { rows }
}
