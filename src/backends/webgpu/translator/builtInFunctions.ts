import { deferred, tsl, type TslNode } from '../tsl'
import type { ScalarType } from './syntax'
import { Constant, nativeOf, store, toNode, type NativeFunction, type Sampler, type Value } from './values'

/** TSL has these under the same names. */
const SAME_IN_TSL =
  `abs acos all any asin atan ceil clamp cos cross dFdx dFdy distance dot exp exp2 floor fract fwidth inverse
  length log log2 max min mix mod normalize pow reflect round saturate sign sin smoothstep sqrt step tan transpose
  acosh asinh atanh cosh sinh tanh degrees radians trunc refract faceforward determinant rand
  not equal notEqual lessThan lessThanEqual greaterThan greaterThanEqual floatBitsToInt floatBitsToUint intBitsToFloat uintBitsToFloat
  bvec2 bvec3 bvec4 vec2 vec3 vec4 ivec2 ivec3 ivec4 uvec2 uvec3 uvec4`.split(/\s+/)

function convertTo(type: ScalarType): NativeFunction {
  return (parameter) => {
    const value = parameter()
    if (!(value instanceof Constant)) return tsl[type](value)
    return new Constant(
      type,
      type === 'float' ? value.value : type === 'bool' ? Number(value.value !== 0) : Math.trunc(value.value),
    )
  }
}

/** TSL fills a matrix from numbers row by row and GLSL column by column, so TSL is given whole columns. */
function matrixOf(size: number): NativeFunction {
  const join = (cells: TslNode[]) =>
    tsl[`mat${size}`](
      ...Array.from({ length: size }, (_, column) =>
        tsl[`vec${size}`](...cells.slice(column * size, (column + 1) * size)),
      ),
    )
  return nativeOf((...given) => {
    if (given.length !== 1) return given.length === size ? tsl[`mat${size}`](...given) : join(given)
    const diagonal = Array.from({ length: size * size }, (_, at) => (at % (size + 1) === 0 ? given[0] : tsl.float(0)))
    return deferred((builder) =>
      given[0].getNodeType(builder).startsWith('mat') ? tsl[`mat${size}`](given[0]) : join(diagonal),
    )
  })
}

/** Returns a function that reads a texture, at the place in its second parameter. `refine` gets the further ones. */
function lookUp(method: 'sample' | 'load', refine: (texel: Lookup, ...rest: TslNode[]) => Lookup): NativeFunction {
  return (readSampler, readPlace, ...rest) => {
    const sampler = readSampler() as Sampler
    const place = toNode(store(readPlace(), false))
    const texture = sampler.textureNode(method === 'sample') as unknown as Lookup
    const texel = sampler.isArray
      ? texture[method](place.xy).depth(tsl.int(tsl.round(place.z)))
      : texture[method](place)
    const result = refine(texel, ...rest.map((parameter) => toNode(parameter())))
    // TSL gives a texel only as many components as its texture has.
    return tsl[sampler.isUnsigned ? 'uvec4' : 'vec4'](result)
  }
}

type Lookup = { [Method in 'sample' | 'load' | 'depth' | 'bias' | 'level' | 'grad']: (...nodes: TslNode[]) => Lookup }

export const BUILT_IN_FUNCTIONS: Record<string, NativeFunction> = {
  ...Object.fromEntries(SAME_IN_TSL.map((name) => [name, nativeOf(tsl[name])])),
  ...Object.fromEntries((['float', 'int', 'uint', 'bool'] as const).map((type) => [type, convertTo(type)])),
  ...Object.fromEntries([2, 3, 4].map((size) => [`mat${size}`, matrixOf(size)])),
  inversesqrt: nativeOf(tsl.inverseSqrt),
  texture: lookUp('sample', (texel, bias) => (bias ? texel.bias(bias) : texel)),
  textureLod: lookUp('sample', (texel, level) => texel.level(level)),
  textureGrad: lookUp('sample', (texel, alongX, alongY) => texel.grad(alongX, alongY)),
  texelFetch: lookUp('load', (texel, level) => texel.level(level)),
  textureSize(readSampler, level): Value {
    const sampler = readSampler() as Sampler
    return tsl.ivec2(tsl.textureSize(sampler.textureNode(sampler.isArray), toNode(level())))
  },
}
