import type { IUniform } from 'three'

const SAMPLERS = { isCubeTexture: 'samplerCube', isDataArrayTexture: 'sampler2DArray', isData3DTexture: 'sampler3D' }
const MATRICES: Partial<Record<number, string>> = { 4: 'mat2', 9: 'mat3', 16: 'mat4' }

type Fields = Record<string, number> & { elements?: ArrayLike<number> }

const isList = (value: unknown): value is ArrayLike<unknown> => Array.isArray(value) || ArrayBuffer.isView(value)

/**
 * Recognises a vector or a colour by its fields and not its class, because they come back from JSON as plain objects.
 */
function fieldsOf(value: object): string | undefined {
  return ['xyzw', 'xyz', 'xy', 'rgb'].find((fields) => [...fields].every((field) => field in value))
}

/** The GLSL type for a uniform's value, if it has one. As in three, null stands for a texture that is yet to load. */
export function glslTypeOf(value: unknown): string | undefined {
  if (typeof value === 'number') return 'float'
  if (typeof value === 'boolean') return 'bool'
  if (value === null) return 'sampler2D'
  if (typeof value !== 'object') return undefined
  if ('isTexture' in value) return Object.entries(SAMPLERS).find(([flag]) => flag in value)?.[1] ?? 'sampler2D'
  if ('elements' in value) return MATRICES[(value as Fields).elements!.length]
  if (!isList(value)) return fieldsOf(value) && `vec${fieldsOf(value)!.length}`
  const [item, ...others] = new Set(Array.from(value, glslTypeOf))
  if (!item || others.length > 0 || isList(value[0])) return undefined
  return item === 'float' && value.length >= 2 && value.length <= 4 ? `vec${value.length}` : `${item}[${value.length}]`
}

/**
 * Returns a uniform that reads another at each draw. Arrays of vectors are flattened here, because three calls
 * `toArray` on them, which plain objects lack.
 */
export function followUniform(current: () => IUniform): IUniform {
  const { value } = current()
  const first: unknown = isList(value) ? value[0] : undefined
  const isStruct = typeof first === 'object' && first !== null && !('isTexture' in first)
  if (!isStruct) return readOnlyUniform(() => current().value)
  const fields = fieldsOf(first)
  const size = (fields ?? (first as Fields).elements!).length
  const flat = new Float32Array(value.length * size)
  return readOnlyUniform(() => {
    const items: Fields[] = current().value
    for (let at = 0; at < flat.length; at++) {
      const item = items[Math.floor(at / size)]
      flat[at] = !item ? 0 : fields ? item[fields[at % size]] : item.elements![at % size]
    }
    return flat
  })
}

export function readOnlyUniform(get: () => unknown): IUniform {
  return Object.defineProperty({} as IUniform, 'value', { get })
}
