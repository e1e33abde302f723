// A file without a header can only be judged by whether its samples look like land.

/** Enough to judge by, and few enough to cost nothing. */
const PROBES = 4096
/** Fewer samples than this can be anything. */
const FEWEST_SAMPLES = 64

function probes(count: number): number[] {
  // An odd stride does not fall into step with rows whose length is a power of two.
  const stride = Math.floor(count / PROBES) | 1
  return Array.from({ length: Math.floor(count / stride) }, (_, index) => index * stride)
}

/** The mean step between neighbours over the spread of the values: about 1.3 for noise, and far less for land. */
export function roughness(read: (index: number) => number, width: number, height: number): number {
  if (width * height < FEWEST_SAMPLES) return 0
  const indices = probes(width * (height - 1))
  const meanOf = (value: (index: number) => number) => indices.reduce((sum, at) => sum + value(at), 0) / indices.length
  const mean = meanOf(read)
  const spread = meanOf((at) => Math.abs(read(at) - mean))
  const step = meanOf((at) => (Math.abs(read(at + 1) - read(at)) + Math.abs(read(at + width) - read(at))) / 2)
  return spread > 0 ? step / spread : 0
}

/** The share of the floats, zeros and no-data aside, that no height could be. */
export function absurdShare(view: DataView, isLittleEndian: boolean): number {
  const sizes = probes(Math.floor(view.byteLength / 4))
    .map((index) => Math.abs(view.getFloat32(index * 4, isLittleEndian)))
    .filter((size) => size > 0 && size < 3e38)
  return sizes.filter((size) => size > 1e6 || size < 1e-20).length / Math.max(1, sizes.length)
}

/** Whether bytes that could be either are floats, and not four times as many 8-bit samples. */
export function looksLikeFloats(view: DataView, byteWidth: number, byteHeight: number): boolean {
  const asBytes = roughness((index) => view.getUint8(index), byteWidth, byteHeight)
  const isJudged = view.byteLength >= FEWEST_SAMPLES
  return (!isJudged || asBytes > 0.5) && Math.min(absurdShare(view, true), absurdShare(view, false)) < 0.2
}
