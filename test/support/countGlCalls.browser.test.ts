import * as THREE from 'three'
import { expect, test } from 'vitest'
import { countGlCalls } from './countGlCalls'

function countedRenderer() {
  const canvas = document.createElement('canvas')
  const counter = countGlCalls(canvas)
  return { counter, renderer: new THREE.WebGLRenderer({ canvas }) }
}

test('counts draws, triangles, links and buffers', async () => {
  const { counter, renderer } = countedRenderer()
  const geometry = new THREE.PlaneGeometry().deleteAttribute('normal').deleteAttribute('uv')
  const mesh = new THREE.InstancedMesh(geometry, new THREE.MeshBasicMaterial(), 5)
  const render = () => renderer.render(mesh, new THREE.OrthographicCamera())
  const bytes = 4 * 12 + 6 * 2 + 5 * 64

  expect(await counter.during(render)).toMatchObject({ draws: 1, triangles: 10, links: 1, buffers: 3, bytes })

  mesh.instanceMatrix.addUpdateRange(16, 16)
  mesh.instanceMatrix.needsUpdate = true
  expect(await counter.during(render)).toMatchObject({ draws: 1, links: 0, bytes: 0, uploadedBytes: 64 })

  const dispose = () => [mesh, geometry, mesh.material].forEach((owner) => owner.dispose())
  expect(await counter.during(dispose)).toMatchObject({ buffers: -3, programs: -1, bytes: -bytes })
})

// WebGLRenderer has no mapping for RGBIntegerFormat, but it takes the name of a GL constant.
const integers = () => new THREE.DataTexture(new Uint32Array(96), 8, 4, 'RGB_INTEGER', THREE.UnsignedIntType)
const layers = () => new THREE.DataArrayTexture(new Uint8Array(48), 2, 2, 3)
const mipmapped = () => new THREE.CanvasTexture(new OffscreenCanvas(4, 4).getContext('2d').canvas)

test.each([
  ['an integer texture', integers, 384, 384],
  ['an array texture', layers, 48, 48],
  ['a mipmapped canvas', mipmapped, 64 + 16 + 4, 64],
])('counts the bytes of %s', async (_, create, bytes, uploadedBytes) => {
  const { counter, renderer } = countedRenderer()
  const texture = Object.assign(create(), { needsUpdate: true })

  expect(await counter.during(() => renderer.initTexture(texture))).toMatchObject({ textures: 1, bytes, uploadedBytes })
  expect(renderer.getContext().getError()).toBe(0)
  expect(await counter.during(() => texture.dispose())).toMatchObject({ textures: -1, bytes: -bytes })
})
