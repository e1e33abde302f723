type Samples = Uint8Array | Uint16Array | Float32Array

/** Reverses the order of the rows, in place. */
export function flipRows(data: Samples, rowLength: number): void {
  for (let top = 0, bottom = data.length - rowLength; top < bottom; top += rowLength, bottom -= rowLength) {
    const row = data.slice(top, top + rowLength)
    data.copyWithin(top, bottom, bottom + rowLength)
    data.set(row, bottom)
  }
}
