import {
  DirectionalLight,
  HemisphereLight,
  Mesh,
  PerspectiveCamera,
  Scene,
  ShaderChunk,
  WebGLRenderer,
  WebGLRenderTarget,
  type Sphere,
} from 'three'
import { afterAll, expect, test } from 'vitest'
import { loadSpecies } from '../../src/species/loadSpecies'
import type { PlantPart } from '../../src/species/PlantModel'
import { BUILT_IN } from './builtIn'

const SIZE = 64
const VIEWS = 6

const renderer = new WebGLRenderer({ alpha: true })
const target = new WebGLRenderTarget(SIZE, SIZE)
afterAll(() => renderer.dispose())

/** The pixels that a part covers and their mean linear brightness, over views from all round it. */
function measure({ geometry, material }: PlantPart, { center, radius }: Sphere) {
  const sun = new DirectionalLight(0xffffff, 2)
  sun.position.set(1, 1.5, 0.5)
  const scene = new Scene().add(sun, new HemisphereLight(0xffffff, 0x444444), new Mesh(geometry, material))
  const camera = new PerspectiveCamera(10)
  const pixels = new Uint8Array(SIZE * SIZE * 4)
  let cover = 0
  let light = 0
  for (let view = 0; view < VIEWS; view++) {
    camera.position.setFromSphericalCoords(radius * 12, 1.25, (2 * Math.PI * view) / VIEWS).add(center)
    camera.lookAt(center)
    renderer.setRenderTarget(target)
    renderer.render(scene, camera)
    renderer.readRenderTargetPixels(target, 0, 0, SIZE, SIZE, pixels)
    for (let at = 0; at < pixels.length; at += 4) {
      if (pixels[at + 3] === 0) continue
      cover++
      light += 0.21 * pixels[at] + 0.72 * pixels[at + 1] + 0.07 * pixels[at + 2]
    }
  }
  return { cover, brightness: light / cover }
}

test.each(BUILT_IN)('swapping levels keeps the cover and brightness of %s', async (name) => {
  const model = await loadSpecies(name)
  if (model.volumeNormals) {
    model.variants[0].levels[0][0].material.onBeforeCompile = (shader) => {
      const unflipped = ShaderChunk.normal_fragment_begin.replace('gl_FrontFacing', 'true')
      shader.fragmentShader = shader.fragmentShader.replace('#include <normal_fragment_begin>', unflipped)
    }
  }

  for (const { levels } of model.variants) {
    const [[{ geometry }]] = levels
    geometry.computeBoundingSphere()
    const looks = levels.map(([part]) => measure(part, geometry.boundingSphere!))
    expect(looks[0].cover).toBeGreaterThan(100)
    for (let level = 1; level < looks.length; level++) {
      expect.soft(Math.abs(looks[level].cover / looks[level - 1].cover - 1)).toBeLessThan(0.15)
      expect.soft(Math.abs(looks[level].brightness / looks[level - 1].brightness - 1)).toBeLessThan(0.12)
    }
  }
  model.dispose()
})
