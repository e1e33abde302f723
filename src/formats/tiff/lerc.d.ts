declare module 'lerc' {
  interface Block {
    width: number
    height: number
    /** The values in each pixel. */
    dimCount: number
    pixels: (Uint8Array | Int16Array | Float32Array | Float64Array)[]
    /** 0 for each pixel that has no value. */
    mask?: Uint8Array | null
  }
  const Lerc: { decode(bytes: ArrayBufferLike, options: { returnPixelInterleavedDims: boolean }): Block }
  export default Lerc
}
