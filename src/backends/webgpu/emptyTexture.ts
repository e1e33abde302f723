import {
  DataArrayTexture,
  DataTexture,
  FloatType,
  LinearFilter,
  RGBAFormat,
  RGBAIntegerFormat,
  UnsignedIntType,
  type Texture,
} from 'three'

const LINEAR = { minFilter: LinearFilter, magFilter: LinearFilter }
const KINDS = {
  array: () => Object.assign(new DataArrayTexture(new Uint8Array(8), 1, 1, 2), LINEAR),
  filtered: () => Object.assign(new DataTexture(new Uint8Array(4), 1, 1), LINEAR),
  float: () => new DataTexture(new Float32Array(4), 1, 1, RGBAFormat, FloatType),
  unsigned: () => new DataTexture(new Uint32Array(4), 1, 1, RGBAIntegerFormat, UnsignedIntType),
}

/** A texture's listeners hold on to each renderer that has drawn it, so each renderer has its own, which go with it. */
const byRenderer = new WeakMap<object, Record<string, Texture>>()

/** Returns the texel that a sampler reads while its uniform is null. A binding's kind is fixed when its shader is built. */
export function emptyTexture(renderer: object, kind: keyof typeof KINDS): Texture {
  if (!byRenderer.has(renderer)) byRenderer.set(renderer, {})
  return (byRenderer.get(renderer)![kind] ??= Object.assign(KINDS[kind](), { needsUpdate: true }))
}
