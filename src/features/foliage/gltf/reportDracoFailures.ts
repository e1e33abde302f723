const EXTENSION = 'KHR_draco_mesh_compression'

/** The parts of three-stdlib's `DRACOLoader` that its types leave out. */
interface Draco {
  decoderPath: string
  decoderPending: Promise<void> | null
  decoderConfig: { wasmBinary?: ArrayBuffer }
  preload(): Draco
  decodeGeometry(buffer: ArrayBuffer, config: object): Promise<unknown>
}

export const NO_DECODER = 'its Draco decoder is not at'

async function awaitDecoder(draco: Draco): Promise<void> {
  try {
    await draco.preload().decoderPending
    const { wasmBinary } = draco.decoderConfig
    // Many servers answer with their home page for a file that they lack. An app's own decoder may be JavaScript.
    if (wasmBinary && !WebAssembly.validate(wasmBinary)) throw new Error('It is not WebAssembly.')
  } catch (cause) {
    // Or the loader, which drei shares, would never try again.
    draco.decoderPending = null
    throw new Error(`${NO_DECODER} "${draco.decoderPath}"`, { cause })
  }
}

/** A plugin for drei's glTF loader, whose `decodeDracoFile` drops every failure and leaves the load waiting for ever. */
export function reportDracoFailures(parser: { extensions: Record<string, { dracoLoader: unknown }> }) {
  return {
    name: 'SWARD_draco_failures',
    async beforeRoot() {
      const extension = parser.extensions[EXTENSION]
      if (!extension) return
      const draco = extension.dracoLoader as Draco
      await awaitDecoder(draco)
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
            .then(onLoad, (cause) => onError(new Error('its Draco data is damaged', { cause }))),
      }
    },
  }
}
