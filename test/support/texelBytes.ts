const PACKED_FORMATS = {
  DEPTH_COMPONENT16: 2,
  DEPTH_COMPONENT24: 4,
  DEPTH_COMPONENT32F: 4,
  DEPTH24_STENCIL8: 4,
  DEPTH32F_STENCIL8: 8,
  R11F_G11F_B10F: 4,
  RGB10_A2: 4,
  RGB10_A2UI: 4,
  RGB565: 2,
  RGB5_A1: 2,
  RGB9_E5: 4,
  SRGB8: 3,
  SRGB8_ALPHA8: 4,
  STENCIL_INDEX8: 1,
  // BC7, linear and sRGB. Their names belong to an extension.
  '0x8e8c': 1,
  '0x8e8d': 1,
}
const CHANNELS = { RED: 1, RG: 2, RGB: 3, RGBA: 4, ALPHA: 1, LUMINANCE: 1, LUMINANCE_ALPHA: 2, DEPTH_COMPONENT: 1 }
const TYPE_BYTES = { BYTE: 1, SHORT: 2, INT: 4, HALF_FLOAT: 2, FLOAT: 4 }

const names = new Map(Object.entries(WebGL2RenderingContext).map(([name, value]) => [value, name]))

/** The size of a texel, from a sized internal format such as RGB32UI or else from a format and a type. */
export function texelBytes(format: number, type?: number): number {
  const name = names.get(format) ?? `0x${format.toString(16)}`
  const [, channels, bits] = /^(R|RG|RGB|RGBA)(4|8|16|32)(F|I|UI|_SNORM)?$/.exec(name) ?? []
  if (channels) return (channels.length * Number(bits)) / 8

  const typeName = names.get(type)?.replace('UNSIGNED_', '')
  const bytes = PACKED_FORMATS[name] ?? CHANNELS[name.replace('_INTEGER', '')] * TYPE_BYTES[typeName]
  if (!bytes) throw new Error(`The size of a ${name} texel is unknown. Add it to texelBytes.`)
  return bytes
}
