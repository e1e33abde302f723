import type { Parser } from './parser'

export const KHR_MESHOPT = 'KHR_meshopt_compression'

/**
 * Drei's loader knows only `EXT_meshopt_compression`. The Khronos extension has the same JSON, and adds a vertex format
 * and a colour filter, so the old extension reads it when given a newer decoder.
 */
export async function prepareMeshopt({ json, options }: Parser): Promise<void> {
  if (!json.extensionsUsed?.includes(KHR_MESHOPT)) return
  options.meshoptDecoder = (await import('meshoptimizer/decoder')).MeshoptDecoder
  for (const { extensions } of json.bufferViews ?? [])
    if (extensions?.[KHR_MESHOPT]) extensions.EXT_meshopt_compression = extensions[KHR_MESHOPT]
}
