import type { useGLTF } from '@react-three/drei'
import { sourceLabel } from '../../../core/sourceLabel'
import { prepareDraco } from './draco'
import { GltfError } from './GltfError'
import { prepareKtx2, type TextureRenderer } from './ktx2'
import { KHR_MESHOPT, prepareMeshopt } from './meshopt'
import type { Parser } from './parser'
import { STALL_SECONDS, Watchdog } from './Watchdog'

export type GltfLoader = Parameters<NonNullable<Parameters<typeof useGLTF>[3]>>[0]
export type Gltf = Awaited<ReturnType<GltfLoader['loadAsync']>>
type Stage = 'download' | 'header' | 'contents'

/** Three reports no progress while an image downloads, so this must be enough for a whole one. */
const IMAGE_STALL_SECONDS = 120

async function prepareParser(parser: Parser, watchdog: Watchdog, renderer: TextureRenderer): Promise<void> {
  await prepareDraco(parser, watchdog)
  await prepareKtx2(parser, watchdog, renderer)
  await prepareMeshopt(parser)

  const { fileLoader, json } = parser
  const load = fileLoader.load.bind(fileLoader)
  fileLoader.load = (url, onLoad, _, onError) => load(url, onLoad, watchdog.noteProgress, onError)
  const hasImageFiles = json.images?.some(({ uri }) => uri && !uri.startsWith('data:'))
  const seconds = hasImageFiles ? IMAGE_STALL_SECONDS : STALL_SECONDS
  watchdog.expect(
    `its buffers and textures made no progress for ${seconds} s. Check the files that it names, and that the page may start workers`,
    seconds,
  )
}

function describe(error: unknown, stage: Stage): string {
  if (error instanceof GltfError) return error.message
  const { response, message } = Object(error) as { response?: Response; message?: string }
  if (response) return `the server answered with status ${response.status}. Check the URL and that the file is there`
  // Three quotes the URLs of the files that a glTF names.
  const text = String(message ?? error).replace(/"([^"]*)"/g, (_, quoted: string) => `"${sourceLabel(quoted)}"`)
  if (stage === 'contents')
    return `${text.replace(/\.$/, '')}. Check that it is whole, and that the files it names are beside it`
  if (stage === 'download')
    return 'the request failed. Check the URL and the connection, and that a server of another origin allows CORS'
  return 'it is not a whole glTF 2 file. Check the URL, since many servers answer with a web page for a file that they lack'
}

/** Loads a file with the settings of drei's loader and the decoders that it lacks. It never waits for ever. */
export async function readGltf(shared: GltfLoader, url: string, renderer: TextureRenderer): Promise<Gltf> {
  const watchdog = new Watchdog()
  let stage: Stage = 'download'
  // These inherit the app's settings, and keep Sward's additions away from the app's own files.
  const loader: GltfLoader & { pluginCallbacks: unknown[] } = Object.create(shared)
  loader.manager = Object.create(shared.manager, { abortController: { value: watchdog.controller } })
  loader.manager.itemEnd = (item) => {
    watchdog.noteProgress()
    shared.manager.itemEnd(item)
  }
  loader.parse = (...parameters) => {
    stage = 'header'
    shared.parse.apply(loader, parameters)
  }
  const plugin = (parser: Parser) => {
    stage = 'contents'
    // The loader warns of a required extension unless a plugin has its name.
    return { name: KHR_MESHOPT, beforeRoot: () => prepareParser(parser, watchdog, renderer) }
  }
  loader.pluginCallbacks = [...loader.pluginCallbacks, plugin]
  try {
    const gltf = await watchdog.wait(
      loader.loadAsync(url, watchdog.noteProgress),
      `the server sent nothing for ${STALL_SECONDS} s. Check the URL and the connection`,
    )
    if (!gltf.scene) throw new GltfError('it has no scene. Export it with one')
    return gltf
  } catch (error) {
    // Three's error is not kept as the cause, since it holds the whole URL, whose query may be a key.
    // eslint-disable-next-line preserve-caught-error
    throw new Error(`Sward: src "${sourceLabel(url)}" did not load: ${describe(error, stage)}.`)
  } finally {
    watchdog.stop()
  }
}
