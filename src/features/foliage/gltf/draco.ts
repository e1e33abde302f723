import { sourceLabel } from '../../../core/sourceLabel'
import { GltfError } from './GltfError'
import type { Parser } from './parser'
import type { Watchdog } from './Watchdog'

/** The parts of three-stdlib's `DRACOLoader` that its types leave out. */
interface DracoLoader {
  decoderPath: string
  decoderPending: Promise<void> | null
  decoderConfig: { wasmBinary?: ArrayBuffer }
  preload(): DracoLoader
  decodeGeometry(buffer: ArrayBuffer, config: object): Promise<unknown>
}

async function awaitDecoder(draco: DracoLoader, watchdog: Watchdog): Promise<void> {
  const problem = `its Draco decoder is not at "${sourceLabel(String(draco.decoderPath))}". Serve three's examples/jsm/libs/draco/gltf folder, and give its URL to useGLTF.setDecoderPath`
  try {
    await watchdog.wait(draco.preload().decoderPending, problem)
    const { wasmBinary } = draco.decoderConfig
    // Many servers answer with their home page for a file that they lack. An app's own decoder may be JavaScript.
    if (wasmBinary && !WebAssembly.validate(wasmBinary)) throw new Error('It is not WebAssembly.')
  } catch {
    // Drei shares one Draco loader, which would otherwise never try again.
    draco.decoderPending = null
    throw new GltfError(problem)
  }
}

/** Makes Draco failures fail the load. Drei's `decodeDracoFile` drops them, and leaves the load waiting for ever. */
export async function prepareDraco(parser: Parser, watchdog: Watchdog): Promise<void> {
  const extension = parser.extensions.KHR_draco_mesh_compression
  if (!extension) return
  const draco = extension.dracoLoader as DracoLoader
  await awaitDecoder(draco, watchdog)
  extension.dracoLoader = {
    decodeDracoFile: (
      buffer: ArrayBuffer,
      onLoad: () => void,
      attributeIDs: object,
      attributeTypes: object,
      _colorSpace: string,
      onError: (error: Error) => void,
    ) =>
      draco
        .decodeGeometry(buffer, { attributeIDs, attributeTypes, useUniqueIDs: true })
        .then(onLoad, (cause) => onError(new GltfError('its Draco data is damaged. Export it again', { cause }))),
  }
}
