import { LoadingManager, type Object3D } from 'three'
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { createDracoLoader } from './createDracoLoader'

/** Reads a glTF. The files that it names are looked for among `beside`, and never fetched. */
export async function readModel(file: File, beside: File[]): Promise<{ model: Object3D; notes: string[] }> {
  const urls = new Map(beside.map((each) => [each.name.toLowerCase(), URL.createObjectURL(each)]))
  const missing = new Set<string>()
  const manager = new LoadingManager().setURLModifier((url) => {
    if (/^(data|blob):/.test(url)) return url
    const name = decodeURIComponent(url.split(/[/\\]/).at(-1)!)
    if (!urls.has(name.toLowerCase())) missing.add(name)
    return urls.get(name.toLowerCase()) ?? 'data:,'
  })
  const advice = () => `It needs ${[...missing].join(', ')}. Drop them all at once.`
  const draco = createDracoLoader()
  try {
    const loader = new GLTFLoader(manager).setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder)
    const { scene } = await loader.parseAsync(await file.arrayBuffer(), '')
    return { model: scene, notes: missing.size > 0 ? [advice()] : [] }
  } catch (cause) {
    throw new Error(missing.size > 0 ? advice() : `It is not a whole glTF file: ${(cause as Error).message}`, { cause })
  } finally {
    draco.dispose()
    for (const url of urls.values()) URL.revokeObjectURL(url)
  }
}
