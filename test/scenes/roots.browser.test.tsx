import { GrassLayer, Terrain, Wind } from 'sward'
import { PerspectiveCamera, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { BLUE_FLOOR, drawnHeight, isPlant, meshesWith, RED_GRASS, standingAt } from '../browser/keys'
import { mountTerrain } from '../support/mountTerrain'
import { pictureOf } from './garden'

const { material } = BLUE_FLOOR

test('grass stands on the coarse ground that is drawn, and goes back to the true one as that is refined', async () => {
  // Three vertices wide, so that coarse tiles miss it.
  const pillar = (x, z) => (Math.abs(x - 3) < 1.5 && Math.abs(z + 603) < 1.5 ? 12 : 0)
  const view = await mountTerrain(
    <Terrain height={pillar} material={material} viewDistance={700}>
      <Wind strength={0} />
      <GrassLayer {...RED_GRASS} {...standingAt([3, -603])} height={4} width={2} fadeDistance={2000} />
    </Terrain>,
    { camera: new PerspectiveCamera(50, 1, 0.5, 3000), size: [128, 128] },
  )
  // A second camera looks closely, and changes no detail.
  const witness = new PerspectiveCamera(50, 1, 0.5, 100)
  witness.position.set(3.13, 12.3, -571.37)
  witness.updateMatrixWorld()
  const rowOf = (height) => 64 * (1 - new Vector3(3, height, -603).project(witness).y)

  for (const [z, ground] of [
    [0.7, 0],
    [-590.3, 12],
  ]) {
    view.look([0.3, 30, z], [3, 0, -603])
    await view.settle()
    expect(drawnHeight(meshesWith(view, material), 3, -603)).toBeCloseTo(ground, 3)
    view.state.gl.render(view.state.scene, witness)
    const foot = pictureOf(view).where(isPlant).at(-1).y + 1
    expect(Math.abs(foot - rowOf(ground))).toBeLessThan(2)
  }
})
