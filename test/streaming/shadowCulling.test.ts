import { Matrix4, OrthographicCamera, PerspectiveCamera } from 'three'
import { expect, test } from 'vitest'
import { ShadowCulling, slopeRanges } from '../../src/features/ground/ShadowCulling'
import { runJob } from '../../src/streaming/jobs/runJob'
import { box, worldOf } from '../core/support'

test('a tile is drawn into a shadow map only if it is in it, and has a face turned from the light', () => {
  // A bank that falls toward −X at 45°.
  const world = worldOf({ height: (x) => Math.min(x, 10) })
  const slopes = slopeRanges(runJob(world, { kind: 'ground', level: 0, i: 0, j: 0 }))
  const casts = (from, { camera = new OrthographicCamera(-30, 30, 30, -30, 0, 300), x = 0, turn = 0 } = {}) => {
    camera.position.set(...from)
    camera.lookAt(0, 0, 0)
    camera.updateMatrixWorld()
    const tile = { region: box(x, 0, x + 32, 32), low: 0, high: 10 }
    return new ShadowCulling().casts(camera, new Matrix4().makeRotationY(turn), tile, slopes)
  }
  expect([casts([100, 90, 0]), casts([100, 110, 0]), casts([-100, 10, 0])]).toEqual([true, false, false])
  expect(casts([-100, 10, 0], { turn: Math.PI })).toBe(true)
  expect(casts([100, 90, 0], { x: 500 })).toBe(false)
  expect(casts([100, 110, 0], { camera: new PerspectiveCamera() })).toBe(true)
})
