import { expect, test, vi } from 'vitest'
import { NO_FILES } from '../../src/core/description/files'
import { makePlan } from '../../src/core/plan/makePlan'
import { World } from '../../src/core/World'
import { Builders } from '../../src/streaming/builders/Builders'
import { WorkerBuilder } from '../../src/streaming/builders/WorkerBuilder'

test.each([
  [1025, 3],
  [3001, 1],
])('a heightmap of side %i is copied to %i of three workers', (side, expected) => {
  const used = new Set()
  vi.spyOn(WorkerBuilder.prototype, 'build').mockImplementation(function () {
    used.add(this)
    return new Promise(() => this.running++)
  })
  const { plan, assets } = makePlan(
    { heightmap: { data: new Float32Array(side * side), width: side, height: side } },
    NO_FILES,
  )
  const builders = new Builders()
  builders.setWorkerCount(3)
  for (let i = 0; i < 3; i++) builders.tryBuild(new World(plan, assets), { kind: 'ground', level: 0, i, j: 0 })
  expect(used.size).toBe(expected)
})
