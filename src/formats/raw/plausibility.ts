// A RAW file has no header, so its layout is guessed from its samples: in real terrain, neighbouring heights are
// similar.

export type ReadSample = (index: number) => number

/** This many probes give a reliable mean, and take no noticeable time. */
const PROBES = 4096
/** Each probe takes this many samples in a row, so that it sees every byte of a sample and both sides of an edge. */
const RUN = 8
/** With fewer samples than this, no guess is reliable. */
export const MIN_SAMPLES = 64
/** One mean step counts as clearly larger than another if their ratio exceeds this. */
const CLEAR_RATIO = 1.3
/** No map is more than this many times as wide as it is tall, or the reverse. */
const LONGEST_ASPECT = 64

/** Estimates the mean of `value` over the indices below `count`, from evenly spaced probes. */
function probe(count: number, value: ReadSample): number {
  // An odd stride does not fall into step with rows whose length is a power of two.
  const stride = Math.max(RUN, Math.floor(count / PROBES) | 1)
  let [sum, taken] = [0, 0]
  for (let start = 0; start < count; start += stride) {
    for (let at = start; at < Math.min(count, start + RUN); at++, taken++) sum += value(at)
  }
  return sum / Math.max(1, taken)
}

/** The mean difference between samples that lie `lag` apart in the file. */
function meanStep(read: ReadSample, count: number, lag: number): number {
  return probe(count - lag, (at) => Math.abs(read(at + lag) - read(at)))
}

/**
 * Returns the mean step between neighbours divided by the values' spread. It is about 1.3 for noise, and far less for
 * land.
 */
export function roughness(read: ReadSample, width: number, height: number): number {
  const count = width * height
  if (count < MIN_SAMPLES) return 0
  const mean = probe(count, read)
  const spread = probe(count, (at) => Math.abs(read(at) - mean))
  return spread > 0 ? (meanStep(read, count, 1) + meanStep(read, count, width)) / 2 / spread : 0
}

/**
 * Reads the bytes as floats, and returns the share that are too large or too small to be heights. Zeros and no-data
 * values are left out.
 */
export function implausibleFloatShare(view: DataView, isLittleEndian: boolean): number {
  const shareOf = (test: (size: number) => boolean) =>
    probe(Math.floor(view.byteLength / 4), (at) => {
      const size = Math.abs(view.getFloat32(at * 4, isLittleEndian))
      return Number(size > 0 && size < 3e38 && test(size))
    })
  return shareOf((size) => size > 1e6 || size < 1e-20) / (shareOf(() => true) || 1)
}

/** Whether most of the file reads as plausible floats in one byte order or the other. */
export function mayBeFloats(view: DataView): boolean {
  return Math.min(implausibleFloatShare(view, true), implausibleFloatShare(view, false)) < 0.2
}

/** An 8-bit map that was widened to 16 bits has each byte twice. */
export function hasDoubledBytes(view: DataView): boolean {
  const byte = (at: number) => view.getUint8(at)
  const withinPairs = probe(view.byteLength >> 1, (at) => Math.abs(byte(2 * at) - byte(2 * at + 1)))
  return withinPairs <= meanStep(byte, view.byteLength, 1) / 4
}

/** Guesses the size of a sample, if the bytes show it clearly. A byte is most like the same byte of the next sample. */
export function apparentFormat(view: DataView): 'r8' | 'r16' | 'r32' | undefined {
  const count = view.byteLength
  if (count < MIN_SAMPLES) return undefined
  const byte = (at: number) => view.getUint8(at)
  const [one, two, four] = [1, 2, 4].map((lag) => meanStep(byte, count, lag))
  if (Math.min(one, two) > four * CLEAR_RATIO && mayBeFloats(view)) return 'r32'
  if (one > two * CLEAR_RATIO) return 'r16'
  return !hasDoubledBytes(view) && one < two && roughness(byte, 1, count) < 0.3 ? 'r8' : undefined
}

/** The row length that suits the samples clearly better than `assumed` does, if there is one. */
export function apparentWidth(read: ReadSample, count: number, assumed?: number): number | undefined {
  if (count < MIN_SAMPLES ** 2 / 4) return undefined
  const along = meanStep(read, count, 1)
  const down = assumed ? meanStep(read, count, assumed) : Infinity
  // If the true rows are shorter, the height jumps where one ends. Without that jump, the terrain merely repeats
  // itself.
  const jumpsAtRowEnds = (width: number) => {
    const stepAt = (end: number) => (end % assumed! === 0 ? 0 : Math.abs(read(end) - read(end - 1)))
    return probe(count / width - 1, (row) => stepAt((row + 1) * width)) > 2 * along
  }
  let best
  let smallest = down / CLEAR_RATIO
  for (let width = Math.ceil(Math.sqrt(count / LONGEST_ASPECT)); width ** 2 <= count * LONGEST_ASPECT; width++) {
    if (count % width !== 0) continue
    const step = meanStep(read, count, width)
    const isCredible = () => !assumed || (width < assumed ? jumpsAtRowEnds(width) : step * 2 <= down)
    if (step < smallest && isCredible()) [best, smallest] = [width, step]
  }
  return best
}

/** Whether the bytes start as lines of text. */
export function looksLikeText(bytes: Uint8Array): boolean {
  const start = bytes.subarray(0, PROBES)
  const isBreak = (byte: number) => byte === 10 || byte === 13
  return (
    start.some(isBreak) &&
    start.some((byte) => byte > 32) &&
    start.every((byte) => byte >= 32 || byte === 9 || isBreak(byte))
  )
}
