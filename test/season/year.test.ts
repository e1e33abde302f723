import {
  ConeGeometry,
  CylinderGeometry,
  Group,
  IcosahedronGeometry,
  Mesh,
  MeshStandardMaterial,
  PlaneGeometry,
} from 'three'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'
import { expect, test } from 'vitest'
import { validate } from '../../src/core/description/fields'
import { plantSchema } from '../../src/core/description/plantSchema'
import { ownModel } from '../../src/features/foliage/ownModel'
import { foliageHabit, grassHabit } from '../../src/features/season/chooseHabit'
import { isEvergreenName } from '../../src/features/season/describeModel'
import { BROADLEAF, GRASS_HABITS, Leaves, MEADOW, SPECIES_HABITS } from '../../src/features/season/habits'
import { PlantYear } from '../../src/features/season/PlantYear'
import { createSeasonHandle } from '../../src/features/season/SeasonHandle'
import { seasonSchema } from '../../src/features/season/seasonSettings'
import { STEP_FLOATS } from '../../src/features/season/yearTable'

const HABITS = Object.entries({ ...SPECIES_HABITS, ...GRASS_HABITS, meadow: MEADOW, broadleaf: BROADLEAF })

function follower(habit) {
  const year = new PlantYear('', habit, undefined)
  return (month: number) => (year.follow({ month, snow: 0 }), year)
}

test('at midsummer every plant has its own colour, its leaves, its height and its own flowers', () => {
  for (const [name, habit] of HABITS) {
    const { moments } = follower(habit)(7)
    const summer = [0, 0, 0, 0, 1, 1, Number(habit.leaves >= Leaves.flowering), 0]
    expect([...moments], name).toEqual([...moments].map((_, at) => summer[at % STEP_FLOATS]))
  }
})

test('no plant jumps from one day to the next, not even at the new year', () => {
  for (const [name, habit] of HABITS) {
    const at = follower(habit)
    let [last, largest] = [[...at(1).moments], 0]
    for (let day = 1; day <= 360; day++) {
      const next = [...at(1 + (day % 360) / 30).moments]
      largest = Math.max(largest, ...next.map((value, index) => Math.abs(value - last[index])))
      last = next
    }
    expect(largest, name).toBeLessThan(0.2)
  }
})

test('broadleaves are bare in January and birches go first, while evergreens and lawns stay green', () => {
  const at = (name, month) => follower(Object.fromEntries(HABITS)[name])(month)
  for (const name of ['birch', 'beech', 'oak', 'shrub']) expect(at(name, 1).leaves, name).toBeCloseTo(0)
  expect(at('birch', 11).leaves).toBeLessThan(at('oak', 11).leaves - 0.3)
  for (const name of ['spruce', 'pine', 'palm', 'acacia', 'hedge', 'camellia', 'moss', 'lawn'])
    for (let month = 1; month <= 12; month++) {
      expect(at(name, month).leaves, name).toBe(1)
      expect(at(name, month).color.w, name).toBeLessThan(0.51)
    }
  expect(at('rock', 10).color.w).toBe(0)
  expect(at('wheat', 5).color.y).toBeGreaterThan(1.5 * at('wheat', 5).color.x)
})

test.each([
  [['Pine_01'], true],
  [[undefined, 'TallFirTree'], true],
  [['oak', 'pine_pack.glb'], false],
  [['alpine first lupine'], undefined],
  [['pine_and_oak.glb'], undefined],
])('the names %j say evergreen: %s', (names, expected) => expect(isEvergreenName(names)).toBe(expected))

test("a user's tree is judged by its crown, and its season prop overrides that", async () => {
  const treeOf = (crown) => {
    const trunk = new Mesh(
      new CylinderGeometry(0.15, 0.2, 3).translate(0, 1.5, 0),
      new MeshStandardMaterial({ color: '#543' }),
    )
    const object = new Group().add(
      trunk,
      new Mesh(crown.translate(0, 4, 0), new MeshStandardMaterial({ color: 'green' })),
    )
    return ownModel({}, object, 'tree', () => undefined)
  }
  const cards = Array.from({ length: 60 }, (_, at) =>
    new PlaneGeometry(0.3, 0.3)
      .translate(0, 0, 1.5)
      .rotateX(at)
      .rotateY(2.4 * at),
  )
  const [cone, ball, leafy] = await Promise.all(
    [new ConeGeometry(1.5, 5, 8, 4), new IcosahedronGeometry(2, 1), mergeGeometries(cards)].map(treeOf),
  )
  expect(foliageHabit({}, cone)).toMatchObject({ dropsLeaves: false, variety: 0 })
  expect(foliageHabit({}, ball)).toMatchObject({ dropsLeaves: false, fading: 1 })
  expect(foliageHabit({}, leafy)).toMatchObject({ dropsLeaves: true, fading: 1 })
  expect(foliageHabit({ src: '/trees/Cedar2.glb' }, leafy).dropsLeaves).toBe(false)
  expect(foliageHabit({ season: 'evergreen' }, leafy).dropsLeaves).toBe(false)
  expect(foliageHabit({ season: 'red' }, cone)).toMatchObject({ dropsLeaves: false, fading: 1, autumn: 0xff0000 })
  expect(foliageHabit({ season: false }, leafy)).toMatchObject({ dropsLeaves: false, fading: 0, snow: 0 })
})

test('bad values name the prop and the remedy', () => {
  for (const month of [0, 13, NaN, '5'])
    expect(() => validate(seasonSchema, { month }, '<Season>')).toThrow(/<Season> month is .*1 is January/)
  expect(() => validate(plantSchema, { season: true }, 'oak')).toThrow(/season is true: use 'evergreen'/)
  expect(() => grassHabit({ name: 'hay', season: 'evergren' })).toThrow(
    /season of "hay" is "evergren". Use 'evergreen'/,
  )
  const handle = createSeasonHandle(() => {})
  expect(() => (handle.snow = 2)).toThrow(/ref snow is 2/)
  expect(() => (handle.month = Infinity)).toThrow(/ref month is Infinity/)
  expect([14.5, 0, -12, 12.5].map((month) => Object.assign(handle, { month }).month)).toEqual([2.5, 12, 12, 12.5])
})
