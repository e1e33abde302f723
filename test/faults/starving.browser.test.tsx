import { Terrain } from 'sward'
import { Box3 } from 'three'
import { expect, test } from 'vitest'
import { BLUE_FLOOR, meshesWith } from '../browser/keys'
import { mountTerrain } from '../support/mountTerrain'

test('a value that changes on every frame reaches the far tiles too', async () => {
  const scene = (step) => <Terrain material={BLUE_FLOOR.material} height={-step / 1000} workers={1} />
  const view = await mountTerrain(scene(0), { size: [48, 27] })
  await view.settle()
  function ground() {
    const meshes = meshesWith(view, BLUE_FLOOR.material)
    const { min, max } = meshes.reduce((box, mesh) => box.expandByObject(mesh), new Box3())
    return { reachesFar: min.z < -200, isLowered: max.y < 0 }
  }
  expect(ground()).toEqual({ reachesFar: true, isLowered: false })
  let step = 0
  await expect
    .poll(
      async () => {
        await view.update(scene(++step))
        view.draw()
        return ground()
      },
      { timeout: 15_000, interval: 1 },
    )
    .toEqual({ reachesFar: true, isLowered: true })
})
