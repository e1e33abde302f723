import { DRACOLoader } from 'three/examples/jsm/loaders/DRACOLoader.js'
import { expect, test, vi } from 'vitest'
import { reportDracoFailures } from '../../src/features/foliage/gltf/reportDracoFailures'

// The plugin stays on the loader that drei shares, and so meets the app's own files and decoders too.
test("an app's own JavaScript decoder for Draco is not refused for lacking WebAssembly", async () => {
  const dracoLoader = Object.assign(new DRACOLoader(), { decoderConfig: { type: 'js' } })
  vi.spyOn(dracoLoader, '_loadLibrary').mockResolvedValue('')
  const plugin = reportDracoFailures({ extensions: { KHR_draco_mesh_compression: { dracoLoader } } })
  await expect(plugin.beforeRoot()).resolves.toBeUndefined()
})
