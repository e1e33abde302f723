import { Matrix4, MeshStandardMaterial, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { provideCode } from '../../src/core/optionalCode'
import { IMPOSTOR_CUTOFF } from '../../src/features/foliage/far/frameMipmaps'
import { FRAMES } from '../../src/features/foliage/far/frames'
import { ImpostorAtlas } from '../../src/features/foliage/far/ImpostorAtlas'
import { MaterialWatch } from '../../src/features/foliage/far/MaterialWatch'
import { matrixOf } from '../../src/features/foliage/far/pickFarTrees'
import { Row } from '../../src/streaming/jobs/buildInstances'
import { buildTrees } from '../../src/streaming/jobs/buildTrees'
import { runJob } from '../../src/streaming/jobs/runJob'
import { LOWEST_RANK_OCTAVE, RANK_OCTAVES, readField, TreeField } from '../../src/streaming/jobs/treeRecord'
import { box, withPlant, worldOf } from '../core/support'

provideCode({ trees: buildTrees })

function tileOf(plant, limit, hasMeshes = true, ground = undefined) {
  const world = worldOf(withPlant(plant, ground))
  return runJob(world, { kind: 'trees', name: 'p', region: box(0, 0, 256, 256), limit, hasMeshes })
}
const rowsOf = ({ rows, count }) =>
  Array.from({ length: count }, (_, tree) => rows.subarray(tree * Row.length, (tree + 1) * Row.length))
const placeOf = (row) => `${row[Row.x]} ${row[Row.z]}`

test('a far tree takes 16 bytes, which hold its turn, its lean and both its scales', () => {
  const scale = { horizontal: [0.5, 2], vertical: [0.5, 2] }
  const plant = { density: 0.005, scale, tilt: 1, rotation: { x: [-0.3, 0.3], z: [-0.3, 0.3] } }
  const tile = tileOf(plant, 0.005, true, { hills: { height: 40, scale: 200 } })
  expect(tile.count).toBeGreaterThan(250)
  rowsOf(tile).forEach((row, tree) => {
    const matrix: Matrix4 = matrixOf(tile, tree, new Vector3(), 1)
    for (const axis of [0, 1, 2]) {
      const exact = new Vector3().fromArray(row, Row.axes + 3 * axis)
      expect(new Vector3().setFromMatrixColumn(matrix, axis).distanceTo(exact) / exact.length()).toBeLessThan(0.06)
    }
  })
  const far = tileOf(plant, 0.005, false)
  expect(far.records.byteLength + far.rows.byteLength).toBe(16 * far.count)
})

test.each([0, 3])('a large tile thins a dense wood and keeps every scattered tree (minSpacing %i)', (minSpacing) => {
  const plant = { density: 0.04, minSpacing, population: (x) => (x < 128 ? 1 : 0.02) }
  const [all, thinned] = [0.04, 0.002].map((limit) => rowsOf(tileOf(plant, limit)))
  const scattered = (rows) => rows.filter((row) => row[Row.x] > 132).map(placeOf)
  expect(scattered(all).length).toBeGreaterThan(15)
  expect(scattered(thinned).sort()).toEqual(scattered(all).sort())
  expect(thinned.length).toBeLessThan(all.length / 8)
  expect(thinned.map(placeOf).sort()).toEqual(
    all
      .filter((row) => row[Row.order] < 0.002)
      .map(placeOf)
      .sort(),
  )
})

test('surveyed trees keep their ranks however far apart they are', () => {
  const points = [
    [10, 10],
    [9000, 9000],
  ]
  const { density } = worldOf(withPlant({ population: { technique: 'points', points } })).planting('p').plan
  const { records, rows } = tileOf({ population: { technique: 'points', points } }, density)
  const stored = 2 ** (LOWEST_RANK_OCTAVE + RANK_OCTAVES * readField(records, 0, TreeField.rank))
  expect(stored).toBeCloseTo(rows[Row.order] / density, 1)
})

test('every mip level of a sparse crown keeps its cover and its colour, inside a quad that fits it', () => {
  const atlas = new ImpostorAtlas([{ radius: 1, halfHeight: 2, middle: 2, frameHeight: 1 }])
  const { frameWidth: width, frameHeight: height } = atlas
  const [albedo, surface] = [0, 1].map(() => new Uint8Array(4 * width * height * FRAMES.length))
  let covered = 0
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const isInCone = Math.abs(x / width - 0.5) < 0.45 * (1 - y / height)
      if (!isInCone || Math.sin(x * 0.9 + Math.sin(y / 5)) * Math.sin(y * 0.7 + Math.sin(x / 7)) < 0.2) continue
      albedo.set([60, 120, 30, 255], 4 * (y * width * FRAMES.length + x))
      covered += 1 / (width * height)
    }
  }
  atlas.setFrame(0, 0, { albedo, surface })
  for (const [level, { data }] of atlas.albedo.mipmaps.slice(0, 5).entries()) {
    const [columns, rows] = [width >> level, height >> level]
    const at = (x, y, part) => data[4 * (y * columns * FRAMES.length + x) + part]
    const filtered = (x, y) => {
      const [i, j, u, v] = [Math.floor(x), Math.floor(y), x % 1, y % 1]
      const row = (k) => (1 - u) * at(i, k, 3) + u * at(i + 1, k, 3)
      return (1 - v) * row(j) + v * row(j + 1)
    }
    let kept = 0
    for (let y = 0.17; y < rows - 1; y += 1 / 3)
      for (let x = 0.17; x < columns - 1; x += 1 / 3) kept += Number(filtered(x, y) > 255 * IMPOSTOR_CUTOFF) / 9
    expect(Math.abs(kept / (columns * rows) / covered - 1)).toBeLessThan(0.15)
    expect([0, 1, 2].map((part) => at(0, rows - 1, part))).toEqual([60, 120, 30])
  }
  const [lowerLeft, lowerRight, upperLeft, upperRight] = [0, 8, 16, 24].map((at) => atlas.table.image.data[at])
  expect(lowerRight - lowerLeft).toBeGreaterThan(1.7)
  expect(upperRight - upperLeft).toBeLessThan(0.3)
})

test('a colour that changes once is baked at once, and one that is animated only now and then', () => {
  const source = new MeshStandardMaterial()
  const watch = new MaterialWatch({ userMaterials: [{ source }] })
  const pollWith = (red) => ((source.color.r = red), watch.poll())
  expect([1, 0.5, 0.5].map(pollWith)).toEqual([false, true, false])
  const animated = Array.from({ length: 200 }, (_, frame) => pollWith(frame / 1000))
  expect(animated.filter(Boolean).length).toBe(2)
  expect(watch.isDeferring).toBe(true)
  expect([0.199, 0.199].map(pollWith)).toEqual([true, false])
  expect(watch.isDeferring).toBe(false)
})
