import { Terrain } from 'sward'
import { expect, test } from 'vitest'
import { BLUE_FLOOR, meshesWith } from '../browser/keys'
import { mountTerrain } from '../support/mountTerrain'

test('a value that changes on every frame reaches the far tiles too', async () => {
  const scene = (step) => <Terrain material={BLUE_FLOOR.material} height={-step / 1000} workers={1} />
  const view = await mountTerrain(scene(0), { size: [48, 27] })
  await view.settle()
  let step = 0
  await expect
    .poll(
      async () => {
        await view.update(scene(++step))
        view.draw()
        return meshesWith(view, BLUE_FLOOR.material).every((mesh) => mesh.geometry.boundingBox.max.y < 0)
      },
      { timeout: 15_000, interval: 1 },
    )
    .toBe(true)
})
