import type { BufferAttribute, BufferGeometry, InterleavedBufferAttribute, Mesh } from 'three'
import { interleaveAttributes } from 'three/addons/utils/BufferGeometryUtils.js'
import type { NodeFrame } from 'three/webgpu'
import { tsl } from './tsl'

/** WebGPU allows eight vertex buffers, and a plant's instances take two. */
const MAX_OWN_BUFFERS = 6

const fitted = new WeakSet<BufferGeometry>()

function interleave({ object }: NodeFrame): void {
  const { geometry } = object as Mesh
  if (fitted.has(geometry)) return
  fitted.add(geometry)
  const names = separateNames(geometry)
  if (names.length <= MAX_OWN_BUFFERS) return
  const attributes = interleaveAttributes(names.map((name) => geometry.attributes[name] as BufferAttribute))
  names.forEach((name, index) =>
    geometry.setAttribute(name, (attributes as unknown as InterleavedBufferAttribute[])[index]),
  )
}

/** They are sorted, because geometries with the same names share a pipeline, and so need the same layout. */
const separateNames = ({ attributes }: BufferGeometry) =>
  Object.keys(attributes)
    .filter((name) => 'isBufferAttribute' in attributes[name] && !('isInstancedBufferAttribute' in attributes[name]))
    .sort()

/**
 * Joins a mesh's attributes in one buffer before its first draw, as a model with tangents, colours and two sets of UVs
 * needs. Call it while the material is built. The geometry must be Sward's own, and hold floats.
 */
export function fitVertexBuffers(geometry: BufferGeometry): void {
  if (Object.keys(geometry.attributes).length > MAX_OWN_BUFFERS) tsl.OnBeforeObjectUpdate(interleave)
}
