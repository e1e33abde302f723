import {
  BackSide,
  Color,
  Group,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
  RepeatWrapping,
  SphereGeometry,
} from 'three'
import { expect, test, vi } from 'vitest'
import { standingAt } from '../browser/keys'
import { isMagenta, isRed, not } from '../support/Picture'
import { bothOf, card, mountBoth, textureOf } from './models'

const halfClear = () =>
  Object.assign(
    textureOf((x) => Number(x < 32), 64),
    { wrapS: RepeatWrapping },
  )
const paintYellow = (shader) =>
  (shader.fragmentShader = shader.fragmentShader.replace(
    '#include <color_fragment>',
    '#ifdef DARK\ndiffuseColor.rgb = vec3(0.1);\n#else\ndiffuseColor.rgb = vec3(1.0, 1.0, 0.0);\n#endif',
  ))
const set = (settings) => (mesh) => Object.assign(mesh.material, settings)

const EVERY_LIGHTING = {
  color: ({ material }) => material.color.set('blue'),
  'a new Color': set({ color: new Color('lime') }),
  map: (mesh) => set({ map: halfClear(), needsUpdate: true })(mesh),
  alphaTest: set({ alphaTest: 0.5 }),
  offset: ({ material }) => (material.map.offset.x = 0.5),
  'another map': ({ material }) => (material.map = halfClear()),
  hidden: set({ visible: false }),
  shown: set({ visible: true }),
  'another material': (mesh) => (mesh.material = new MeshBasicMaterial({ color: 'cyan' })),
}
const DYNAMIC_ONLY = {
  opacity: set({ transparent: true, opacity: 0.5, needsUpdate: true }),
  opaque: set({ opacity: 1 }),
  hook: set({ onBeforeCompile: paintYellow, needsUpdate: true }),
  defines: set({ defines: { DARK: '' }, needsUpdate: true }),
  side: set({ side: BackSide, needsUpdate: true }),
}

test.for([
  ['dynamic', { ...EVERY_LIGHTING, ...DYNAMIC_ONLY }],
  ['unlit', EVERY_LIGHTING],
])('with %s lighting, changes to a material show as they do in three', async ([lighting, changes]) => {
  const model = card(new MeshBasicMaterial({ color: 'red' }))
  const view = await mountBoth(model, { lighting })
  let before = (await view.compare()).three
  for (const [name, change] of Object.entries(changes)) {
    change(model)
    const next = view.draw()
    const { sward, three } = await view.compare()
    expect.soft(three.difference(before, undefined, 20), name).toBeGreaterThan(0.1)
    // A new model is read in the background, and a new shader for unlit leaves is compiled there.
    const mayWait = name === 'another material' || (lighting === 'unlit' && !/color|offset/i.test(name))
    expect.soft((mayWait ? sward : next).difference(three, undefined, 20), name).toBeLessThan(0.02)
    before = three
  }
  expect(view.consoleErrors).toEqual([])
})

test('an animated colour and glow compile and upload nothing', async () => {
  const material = new MeshStandardMaterial({ color: 'black' })
  const view = await mountBoth(card(material))
  await view.settle()
  const gl = view.state.gl.getContext()
  const spies = ['createProgram', 'createBuffer', 'bufferSubData', 'readPixels'].map((name) => vi.spyOn(gl, name))
  material.emissive.set('red')
  expect(isRed(view.draw().at(64, 64))).toBe(true)
  // The one read is the picture's.
  expect(spies.map((spy) => spy.mock.calls.length)).toEqual([0, 0, 0, 1])
})

const replacing = (stage, from, to) => (shader) => (shader[stage] = shader[stage].replace(from, to))
const HOOKS = {
  'replaces project_vertex': replacing(
    'vertexShader',
    '#include <project_vertex>',
    'vec4 mvPosition = modelViewMatrix * vec4(transformed + vec3(3.0, 0.0, 0.0), 1.0); gl_Position = projectionMatrix * mvPosition;',
  ),
  'replaces begin_vertex, and has a sway and a windFlow of its own': (shader) => {
    shader.uniforms.windFlow = { value: 0.1 }
    shader.vertexShader = `uniform float windFlow; float sway(float a, float b) { return a * b * windFlow; }\n${shader.vertexShader}`
    replacing(
      'vertexShader',
      '#include <begin_vertex>',
      'vec3 transformed = position + normal * sway(position.y, 2.0);',
    )(shader)
  },
  'declares a normal, and reads position in a function': replacing(
    'vertexShader',
    /void main\(\) {([^]*#include <begin_vertex>)/,
    'float lean() { return 0.3 * position.y; }\nvoid main() {$1\nvec3 normal = vec3(lean(), 0.0, 0.0); transformed += normal;',
  ),
  'colours by modelMatrix': (shader) => {
    shader.vertexShader = `varying vec3 vWorld;\n${shader.vertexShader.replace(/}\s*$/, 'vWorld = (modelMatrix * vec4(position, 1.0)).xyz; }')}`
    shader.fragmentShader = `varying vec3 vWorld;\n${shader.fragmentShader}`
    replacing('fragmentShader', '#include <color_fragment>', 'diffuseColor.rgb = abs(vWorld) / 2.0;')(shader)
  },
}

test.for(Object.keys(HOOKS))('a hook that %s draws each plant as three draws the mesh', async (name) => {
  const material = Object.assign(new MeshStandardMaterial({ color: 'lime' }), { onBeforeCompile: HOOKS[name] })
  material.customProgramCacheKey = () => name
  const mesh = new Mesh(new SphereGeometry(8).translate(0, 8, 0), material)
  mesh.scale.setScalar(0.1)
  mesh.rotation.y = 0.7
  const model = new Group().add(mesh)
  model.position.set(1, 0, -3)
  const view = await mountBoth(model, standingAt([1, -3]), { target: [1, 1, -3] })
  const { sward, three } = await view.compare()
  expect(three.share(not(isMagenta))).toBeGreaterThan(0.08)
  expect(sward.difference(three, undefined, 8)).toBeLessThan(0.005)
  expect(view.consoleErrors).toEqual([])
})

test("a hook's uniforms reach every variant, and the wind still moves them", async () => {
  const material = new MeshBasicMaterial()
  material.onBeforeCompile = (shader) => {
    shader.uniforms.glow = { value: new Color('lime') }
    shader.fragmentShader = `uniform vec3 glow;\n${shader.fragmentShader}`
    replacing('fragmentShader', '#include <color_fragment>', 'diffuseColor.rgb = glow;')(shader)
    HOOKS['replaces project_vertex'](shader)
    material.userData.shader = shader
  }
  const variants = ['A', 'B'].map((name, index) => {
    const mesh = Object.assign(card(material), { name })
    mesh.scale.set(0.1 + 0.1 * index, 1, 1)
    return mesh
  })
  const points = [0, 1].map((variant) => ({ position: [variant - 1, 0, 0], variant }))
  const props = { variants: ['A', 'B'], ...standingAt(...points) }
  const model = new Group().add(...variants)
  const view = await mountBoth(model, props)
  const still = await view.settle()
  material.userData.shader.uniforms.glow.value.set('red')
  const picture = view.draw()
  expect([-0.7, 0.6].map((x) => isRed(picture.at(...view.project([x, 1, 0]))))).toEqual([true, true])

  await view.update(bothOf(model, props, { strength: 2, time: 1 }))
  const blown = await view.settle()
  expect(still.where(not(isMagenta), { bottom: 0.4 }).some(({ x, y }) => isMagenta(blown.at(x, y)))).toBe(true)
  expect(view.consoleErrors).toEqual([])
})
