import type { Landscape, LandscapeDescription } from 'sward/core'

export const DESCRIPTION = {
  seed: 11,
  hills: { height: 20, scale: 150 },
  layers: [
    { name: 'meadow', plants: [{ name: 'posts', kind: 'scatter', density: 2, scale: [0.5, 2], fadeDistance: 10 }] },
    { name: 'path', areas: [] },
  ],
} satisfies LandscapeDescription

const REGION = { minX: 20, minZ: -15, maxX: 50, maxZ: 15 }
const plantsOf = (landscape: Landscape) => landscape.plantsIn('posts', REGION).sort((a, b) => (a.id < b.id ? -1 : 1))

export function editEveryWay(landscape: Landscape): void {
  const path = [
    [25.3, -7.1],
    [33.3, 2.2],
    [44.9, 3.7],
  ] as const
  landscape.paint({ target: 'posts', mode: 'erase', path, radius: 4, strength: 0.8, pressures: [1, 0.4, 0.9] })
  landscape.paint({ target: 'posts', mode: 'add', at: [33, 2], radius: 2 })
  landscape.paint({ target: 'path', at: [40, -8], radius: 3 })
  landscape.paint({ target: 'posts', mode: 'height', height: 1.7, at: [30, 9], radius: 4 })
  for (const mode of ['raise', 'smooth', 'flatten'] as const) landscape.paint({ mode, path, radius: 5, strength: 0.6 })
  landscape.removePlant(plantsOf(landscape)[0].id)
}

/** Node and the browser each hold theirs to one snapshot file, so they agree with each other to the last bit. */
export async function digestOf(landscape: Landscape): Promise<string> {
  const plants = plantsOf(landscape)
  const text = JSON.stringify([plants, landscape.heightfield(REGION), [...landscape.saveEdits()]])
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text)))
  return `${plants.length} plants, ${btoa(String.fromCharCode(...digest))}\n`
}
