/** It is empty by default, which selects the transcoder that three ships and the app's bundler serves. */
export let transcoderPath = ''

/** Says where the app serves `basis_transcoder.js` and `basis_transcoder.wasm`, for a `src` with KTX2 textures. */
export function setKtx2TranscoderPath(path: string): void {
  transcoderPath = path.replace(/[^/]$/, '$&/')
}
