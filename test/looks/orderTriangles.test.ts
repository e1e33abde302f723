import { expect, test } from 'vitest'
import { orderTriangles } from '../../src/features/grass/orderTriangles'

const BLADES = 64

/** The indices of many triangle strips, each with this many vertices. */
function strips(vertices) {
  const strip = Array.from({ length: vertices - 2 }, (_, at) => (at % 2 ? [at + 1, at, at + 2] : [at, at + 1, at + 2]))
  return Array.from({ length: BLADES }, (_, blade) => strip.flat().map((index) => index + blade * vertices)).flat()
}

/** The triangles, each starting from its lowest index, in a fixed order. */
function trianglesOf(indices) {
  return Array.from({ length: indices.length / 3 }, (_, triangle) => {
    const corners = indices.slice(3 * triangle, 3 * triangle + 3)
    const lowest = corners.indexOf(Math.min(...corners))
    return [...corners.slice(lowest), ...corners.slice(0, lowest)].join()
  }).sort()
}

/** Counts the vertex shader's runs, when each new vertex is shaded together with the three indices after it. */
function shadedInFours(indices) {
  const shaded = new Set()
  let runs = 0
  indices.forEach((index, at) => {
    if (shaded.has(index)) return
    for (const next of indices.slice(at, at + 4)) shaded.add(next)
    runs += 4
  })
  return runs
}

test.for([3, 5, 9, 17])('blades of %i vertices keep their triangles, and shade each vertex about once', (vertices) => {
  const ordered = orderTriangles(strips(vertices))
  expect(trianglesOf(ordered)).toEqual(trianglesOf(strips(vertices)))
  expect(shadedInFours(ordered) / (BLADES * vertices)).toBeLessThan(1.05)
})
