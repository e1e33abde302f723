import { LoadingManager, type Object3D } from 'three'
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { createDracoLoader } from './createDracoLoader'

const GLB_HEADER_BYTES = 12
const AGAIN = 'Export or download it again.'

/** A `.glb` starts with "glTF", its version and its whole length. */
function lengthProblem(bytes: ArrayBuffer): string | undefined {
  if (bytes.byteLength < GLB_HEADER_BYTES) return `it is cut short at ${bytes.byteLength} bytes`
  const header = new DataView(bytes)
  const length = new TextDecoder().decode(bytes.slice(0, 4)) === 'glTF' ? header.getUint32(8, true) : 0
  return length > bytes.byteLength ? `it is cut short: it has ${bytes.byteLength} of its ${length} bytes` : undefined
}

/** Three explains some faults itself. Others surface as errors of the language, which would tell a user nothing. */
function describe(cause: unknown): string {
  if (cause instanceof SyntaxError) return 'it is not a whole glTF file'
  if (cause instanceof RangeError) return 'its data, or a buffer that it names, is cut short'
  const explained = cause instanceof Error && /^THREE\.\w+: (.*?)\.?$/s.exec(cause.message)
  return explained ? explained[1] : 'it is damaged'
}

/** Reads a glTF. The files that it names are looked for among `beside`, and never fetched. `onUse` hears of each. */
export async function readModel(
  file: File,
  beside: File[],
  onUse: (file: File) => void,
): Promise<{ model: Object3D; notes: string[] }> {
  const failure = `Cannot read "${file.name}"`
  const bytes = await file.arrayBuffer()
  const problem = lengthProblem(bytes)
  if (problem) throw new Error(`${failure}: ${problem}. ${AGAIN}`)

  const urls: string[] = []
  const missing = new Set<string>()
  const manager = new LoadingManager().setURLModifier((url) => {
    if (/^(data|blob):/.test(url)) return url
    const name = decodeURIComponent(url.split(/[/\\]/).at(-1)!)
    const part = beside.find((each) => each.name.toLowerCase() === name.toLowerCase())
    if (!part) {
      missing.add(name)
      return 'data:,'
    }
    onUse(part)
    urls.push(URL.createObjectURL(part))
    return urls.at(-1)!
  })
  const advice = () => `"${file.name}" needs ${[...missing].join(', ')}. Drop them all at once.`
  const draco = createDracoLoader()
  try {
    const loader = new GLTFLoader(manager).setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder)
    const { scene } = await loader.parseAsync(bytes, '')
    return { model: scene, notes: missing.size > 0 ? [advice()] : [] }
  } catch (cause) {
    throw new Error(missing.size > 0 ? advice() : `${failure}: ${describe(cause)}. ${AGAIN}`, { cause })
  } finally {
    draco.dispose()
    for (const url of urls) URL.revokeObjectURL(url)
  }
}
