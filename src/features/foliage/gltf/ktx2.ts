import type { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js'
import { sourceLabel } from '../../../core/sourceLabel'
import { GltfError } from './GltfError'
import type { Parser } from './parser'
import { transcoderPath } from './transcoderPath'
import type { Watchdog } from './Watchdog'

/** The renderer whose compressed formats decide what textures are transcoded to. */
export type TextureRenderer = Parameters<KTX2Loader['detectSupport']>[0]

/** Files that load at the same time share one loader and its workers. */
let shared: { loader: KTX2Loader; users: number } | undefined

/** Gives the parser a transcoder if the file needs one, until the watchdog stops. An app's own loader is kept. */
export async function prepareKtx2({ json, options }: Parser, watchdog: Watchdog, renderer: TextureRenderer) {
  if (options.ktx2Loader || !json.extensionsRequired?.includes('KHR_texture_basisu')) return
  const { KTX2Loader } = await import('three/addons/loaders/KTX2Loader.js')
  watchdog.signal.throwIfAborted()
  const use = (shared ??= {
    loader: new KTX2Loader().setTranscoderPath(transcoderPath).detectSupport(renderer),
    users: 0,
  })
  const { loader } = use
  use.users++
  watchdog.signal.addEventListener('abort', () => {
    if (--use.users > 0) return
    loader.dispose()
    shared = undefined
  })

  const place = loader.transcoderPath ? `is not at "${sourceLabel(loader.transcoderPath)}"` : 'was not found'
  const problem = `its KTX2 transcoder ${place}. Serve three's examples/jsm/libs/basis folder, and give its URL to setKtx2TranscoderPath`
  // The glTF loader would drop a texture that fails, and draw the model without it.
  const isUsable = await watchdog.wait(loader.init(), problem).then(
    () => WebAssembly.validate(loader.transcoderBinary!),
    () => false,
  )
  if (!isUsable) throw new GltfError(problem)
  options.ktx2Loader = loader
}
