import { createLandscape } from 'sward/core'
import { Color, Matrix4, Texture, Uniform, Vector2, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { readHookCode } from '../../src/backends/glsl/hooks/HookCode'
import { hookSource, sectionsOf } from '../../src/backends/glsl/hooks/hookSource'
import { followUniform } from '../../src/backends/glsl/hooks/uniformTypes'
import { reuse } from '../../src/core/sameData'
import { LiveLandscape } from '../../src/engine/landscape/LiveLandscape'

const sourceOf = (shader) => hookSource(sectionsOf(readHookCode(shader, 'p'), ['color']), 'h_')
const described = (look) => ({ height: 0, layers: [{ plants: [{ kind: 'grass', density: 2, ...look }] }] })

test('declared names get a prefix, and built-in functions, swizzles and fields do not', () => {
  const source = sourceOf({
    uniforms: { r: { value: 1 }, count: { value: 2 } },
    common: 'uniform int count;\n#define FAR 2.0\nconst float a = 1.0, _b = 2.0;\nstruct Spot { float a; };',
    color: 'float distance = distance(root, root); Spot s; color.r = r * s.a * _b * FAR;',
  })
  expect(source).toContain('uniform float h_r;')
  expect(source.match(/uniform \w+ h_count/g)).toEqual(['uniform int h_count'])
  expect(source).toContain('#define h_FAR 2.0\nconst float h_a = 1.0, h_u_b = 2.0;\nstruct h_Spot { float a; };')
  expect(source).toContain(
    'float h_distance = distance(h_root, h_root); h_Spot h_s; h_color.r = h_r * h_s.a * h_u_b * h_FAR;',
  )
})

test.for([
  [{ uniforms: { radius: 3 } }, /shader\.uniforms\.radius of the plant "p" must be an object with a value/],
  [{ uniforms: { tint: { value: 'red' } } }, /shader\.uniforms\.tint\.value .* must be a number/],
  [{ uniforms: { time: { value: 0 } } }, /shader\.uniforms\.time .*another name/],
  [{ color: () => {} }, /shader\.color .* must be a string of GLSL/],
  ['color *= 2.0;', /shader of .* must be an object with any of uniforms/],
])('a shader of the wrong shape is refused: %j', ([shader, message]) => {
  expect(() => readHookCode(shader, 'p')).toThrow(message)
})

test('JSON keeps the glow, the hooks and the uniforms, and a server places the same plants', () => {
  const values = [
    2,
    true,
    new Color(3, 0, 0),
    new Vector2(1, 2),
    new Matrix4(),
    [new Vector3(1, 2, 3), new Vector3(4, 5, 6)],
  ]
  const uniforms = Object.fromEntries(values.map((value, at) => [`u${at}`, new Uniform(value)]))
  const shader = { uniforms, color: 'color *= u0;' }
  const json = JSON.parse(JSON.stringify(createLandscape(described({ emissive: [4, 2, 0], shader })).toJSON()))
  const [saved] = json.layers[0].plants
  const code = readHookCode(saved.shader, 'p')
  expect(saved.emissive).toEqual([4, 2, 0])
  expect(code).toEqual(readHookCode(shader, 'p'))
  expect(Object.values(code.types)).toEqual(['float', 'bool', 'vec3', 'vec2', 'mat4', 'vec3[2]'])
  expect([...followUniform(() => saved.shader.uniforms.u5).value]).toEqual([1, 2, 3, 4, 5, 6])

  const plantsOf = (description) =>
    createLandscape(description).plantsIn('grass', { minX: 0, minZ: 0, maxX: 4, maxZ: 4 })
  expect(plantsOf(json).length).toBeGreaterThan(10)
  expect(plantsOf(json)).toEqual(plantsOf(described({})))
})

test('a texture in a uniform is named, and not dropped, by toJSON', () => {
  const landscape = createLandscape(described({ shader: { uniforms: { scorch: { value: new Texture() } } } }))
  expect(() => landscape.toJSON()).toThrow('layers[0].plants[0].shader.uniforms.scorch.value')
})

test('a new uniform object reaches the engine even if it equals the last', () => {
  const radius = { value: 1 }
  expect(reuse({ uniforms: { radius: { value: 1 } } }, { uniforms: { radius } }).uniforms.radius).toBe(radius)
})

test('new uniforms and a new glow plan nothing again, and are saved', () => {
  const live = new LiveLandscape({ onChange() {} })
  const look = (value) => ({ emissive: 'red', emissiveIntensity: value, shader: { uniforms: { radius: { value } } } })
  live.set(described(look(1)))
  const { world } = live
  live.set(described(look(2)))
  expect(live.world).toBe(world)
  expect(live.landscape.toJSON().layers[0].plants[0]).toMatchObject(look(2))
})
