import { useGLTF } from '@react-three/drei'
import type { Object3D } from 'three'
import type { TextureRenderer } from './ktx2'
import { readGltf, type Gltf, type GltfLoader } from './readGltf'

/** How long to wait for a load that the app began. If drei's loader cannot finish it, it may never fail either. */
const PRELOAD_MILLISECONDS = 3000

/** `useGLTF` uses no React state: it returns a cached file, or throws its error or a promise. */
const readCache = useGLTF
const loading = new Map<string, Promise<Object3D>>()

/** Opens drei's cache entry for a URL. If there was none, Sward's own load fills it, and is returned as `own`. */
function openEntry(url: string, renderer: TextureRenderer, resetsDraco: boolean) {
  let own: Promise<Gltf> | undefined
  // Drei calls this only for a new entry, and calls `load` straight after it.
  const takeOverLoad = (loader: GltfLoader) => {
    loader.load = (_, onLoad, _onProgress, onError) => {
      Reflect.deleteProperty(loader, 'load')
      own = readGltf(loader, url, renderer)
      own.then(onLoad, onError)
    }
  }
  try {
    return { gltf: readCache(url, resetsDraco, true, takeOverLoad) }
  } catch (thrown) {
    return { own, pending: thrown instanceof Promise ? thrown : undefined }
  }
}

function hasDracoLoader(): boolean {
  let isSet = false
  // An empty list of files reaches drei's loader and fetches nothing.
  useGLTF.preload([], false, false, (loader) => (isSet = Boolean(loader.dracoLoader)))
  useGLTF.clear([])
  return isSet
}

async function loadThroughCache(url: string, renderer: TextureRenderer): Promise<Object3D> {
  let entry = openEntry(url, renderer, true)
  if (!entry.own && entry.pending) {
    let timer: ReturnType<typeof setTimeout> | undefined
    await Promise.race([entry.pending, new Promise((resolve) => (timer = setTimeout(resolve, PRELOAD_MILLISECONDS)))])
    clearTimeout(timer)
    entry = openEntry(url, renderer, true)
  }
  if (!entry.own && !entry.gltf?.scene) {
    // The app's load has failed or may be stuck. This one joins its download, and keeps the Draco decoder that it chose.
    useGLTF.clear(url)
    entry = openEntry(url, renderer, !hasDracoLoader())
  }
  try {
    return (entry.gltf ?? (await entry.own!)).scene
  } catch (error) {
    // Otherwise mounting again would meet the cached failure.
    useGLTF.clear(url)
    throw error
  }
}

/**
 * Gives the scene of a glTF file, which is the same object that `useGLTF` gives the app, or rejects with an error that
 * names the file, the cause and the remedy. A call after a failure tries again.
 */
export function loadGltf(url: string, renderer: TextureRenderer): Promise<Object3D> {
  if (!loading.has(url))
    loading.set(
      url,
      loadThroughCache(url, renderer).finally(() => loading.delete(url)),
    )
  return loading.get(url)!
}
