import type { FileLoader } from 'three'

/** The parts of three-stdlib's `GLTFParser` that Sward uses. Its types leave most of them out. */
export interface Parser {
  json: {
    extensionsUsed?: string[]
    extensionsRequired?: string[]
    bufferViews?: { extensions?: Record<string, unknown> }[]
    images?: { uri?: string }[]
  }
  options: { ktx2Loader?: unknown; meshoptDecoder?: unknown }
  extensions: Record<string, { dracoLoader?: unknown } | undefined>
  fileLoader: FileLoader
}
