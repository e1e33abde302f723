import * as classic from 'sward'
import { Foliage, Terrain, TerrainLayer, Wind } from 'sward/webgpu'
import {
  DataTexture,
  DoubleSide,
  Mesh,
  MeshLambertMaterial,
  PerspectiveCamera,
  PlaneGeometry,
  ShaderMaterial,
} from 'three'
import { color, positionLocal, texture, uv, vec3, vec4 } from 'three/tsl'
import { MeshBasicNodeMaterial } from 'three/webgpu'
import { describe, expect, test } from 'vitest'
import { standingAt } from '../browser/keys'
import { card, leafCard, needles } from '../models/models'
import { mountTerrain } from '../support/mountTerrain'
import { isBlue, isGreen, isMagenta, isRed } from '../support/Picture'

const lens = () => ({ camera: new PerspectiveCamera(20, 1, 0.5, 2000), size: [96, 96] })
/** Its first row is red, and its second blue. */
const twoRows = () =>
  Object.assign(new DataTexture(Uint8Array.of(255, 0, 0, 255, 0, 0, 255, 255), 1, 2), { needsUpdate: true })

describe.for(['webgpu', 'fallback'])('on %s', (renderer) => {
  test('a node material keeps its nodes, and a thin cut-out its cover, in their shadows too', async () => {
    const nodes = {
      colorNode: color('blue'),
      maskNode: uv().x.greaterThan(0.5),
      positionNode: positionLocal.mul(vec3(1, 1.5, 1)),
    }
    const shaped = card(new MeshBasicNodeMaterial({ ...nodes, side: DoubleSide }))
    const thin = card(
      new MeshBasicNodeMaterial({
        colorNode: texture(needles()).mul(vec4(0, 1, 0, 1)),
        alphaTest: 0.5,
        side: DoubleSide,
      }),
    )
    const wall = new Mesh(new PlaneGeometry(20, 20).translate(0, 0, -2), new MeshLambertMaterial({ color: 'red' }))
    const lights = (
      <>
        <directionalLight position={[-6, 0, 6]} intensity={Math.PI} castShadow shadow-mapSize={[128, 128]} />
        <primitive object={wall} receiveShadow />
      </>
    )
    const view = await mountTerrain(
      <Terrain height={0} drawGround={false}>
        <Wind strength={0} />
        <Foliage name="shaped" model={shaped} {...standingAt([-4, 0])} castShadow />
        <Foliage name="thin" model={thin} {...standingAt([0.5, 0])} castShadow />
      </Terrain>,
      { ...lens(), renderer, lights, shadows: 'percentage', eye: [0.013, 1, 26], target: [0.013, 1, 0] },
    )
    const picture = await view.settle()
    const at = (...point) => picture.at(...view.project(point))
    expect([at(-3.5, 2.6, 0), at(-4.4, 1, 0)].map(isBlue)).toEqual([true, false])
    // The light throws each shadow 2 m to the right.
    expect([at(-1.5, 2.6, -2), at(-2.5, 1, -2)].map(isRed)).toEqual([false, true])

    const windowOver = (left, right, z) => {
      const [[x0, y0], [x1, y1]] = [view.project([left, 1.8, z]), view.project([right, 0.2, z])]
      return { left: x0 / 96, top: y0 / 96, right: x1 / 96, bottom: y1 / 96 }
    }
    expect(picture.share(isGreen, windowOver(-0.3, 1.3, 0))).toBeCloseTo(0.25, 1)
    const shade =
      1 -
      picture.brightness(undefined, windowOver(1.9, 3.3, -2)) / picture.brightness(undefined, windowOver(4, 4.5, -2))
    expect(shade).toBeGreaterThan(0.07)
    expect(shade).toBeLessThan(0.3)
    await view.finish()
    expect(view.consoleErrors).toEqual([])
  })

  test("an impostor that was read back, and a layer's map, are the right way up", async () => {
    const model = leafCard({ color: 'white', map: twoRows() })
    // A simpler model would stay a mesh until it is too small to see.
    model.geometry = new PlaneGeometry(2, 2, 45, 45).translate(0, 1, 0)
    const view = await mountTerrain(
      <Terrain height={0} size={8}>
        <Wind strength={0} />
        <TerrainLayer map={twoRows()} mapSize={8} tiling="regular" hides={false} />
        <Foliage model={model} modelScale={5} {...standingAt([0, 0])} fadeDistance={1500} />
      </Terrain>,
      { ...lens(), renderer, eye: [0.013, 30, 3], target: [0.013, 0, 0] },
    )
    const ground = await view.settle()
    expect(isRed(ground.at(...view.project([0, 0, 2])))).toBe(true)
    expect(isBlue(ground.at(...view.project([0, 0, -3])))).toBe(true)

    view.camera.fov = 50
    view.camera.updateProjectionMatrix()
    view.look([0.013, 5, 130], [0.013, 5, 0])
    const far = await view.settle()
    expect(view.state.scene.getObjectsByProperty('isInstancedMesh', true).some(({ visible }) => visible)).toBe(false)
    const [low, high, above] = [2.5, 7.5, 14].map((y) => far.at(...view.project([0, y, 0])))
    expect([isRed(low), isBlue(high), isMagenta(above)]).toEqual([true, true, true])
    await view.finish()
    expect(view.consoleErrors).toEqual([])
  })
})

test.for([
  ['webgpu', new ShaderMaterial(), /"reed" has a ShaderMaterial, which cannot be bent/],
  [
    'webgpu',
    new MeshBasicNodeMaterial({ fragmentNode: vec4(1) }),
    /"reed" has a MeshBasicNodeMaterial with a fragmentNode/,
  ],
  ['webgl', new MeshBasicNodeMaterial(), /"reed" has a MeshBasicNodeMaterial, which only WebGPURenderer/],
])('on %s, a material that cannot bend is refused: %#', async ([renderer, material, message]) => {
  const entry = renderer === 'webgl' ? classic : { Terrain, Foliage }
  const view = await mountTerrain(
    <entry.Terrain height={0} drawGround={false}>
      <entry.Foliage name="reed" model={card(material)} />
    </entry.Terrain>,
    { renderer },
  )
  expect((await view.failure()).message).toMatch(message)
})
