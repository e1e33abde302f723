import { LoadingManager } from 'three'
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js'
// By path: where `three` is an alias, Vite would bundle the script as a module.
import decoder from '../../node_modules/three/examples/jsm/libs/draco/gltf/draco_decoder.wasm?url'
import wrapper from '../../node_modules/three/examples/jsm/libs/draco/gltf/draco_wasm_wrapper.js?url'

const DECODER_FILES: Record<string, string> = { 'draco_decoder.wasm': decoder, 'draco_wasm_wrapper.js': wrapper }

/** Points a request for Draco's decoder, from whatever folder, at the copy that comes with three. */
export function toBundledDecoder(url: string): string {
  return DECODER_FILES[url.split('/').at(-1)!] ?? url
}

/** Older releases of three do not find their own decoder, so the loader is pointed at it. */
export function createDracoLoader(): DRACOLoader {
  return new DRACOLoader(new LoadingManager().setURLModifier(toBundledDecoder)).setDecoderPath('')
}
