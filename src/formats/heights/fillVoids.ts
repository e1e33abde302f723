import { FormatError } from '../FormatError'
import { bridgeVoids } from './bridgeVoids'
import { LARGEST_VALUE } from './markVoids'

/** This many smoothing passes even out the seams where fills from different sides meet. */
const SMOOTHING_SWEEPS = 4

/**
 * Fills every void in place. Enclosed holes are interpolated across, and voids that reach the edge are filled from
 * their rims.
 */
export function fillVoids(data: Float32Array, width: number): Float32Array {
  let voids = 0
  for (let index = 0; index < data.length; index++) {
    if (Math.abs(data[index]) < LARGEST_VALUE) continue
    data[index] = NaN
    voids++
  }
  if (voids === 0) return data
  if (voids === data.length) throw new FormatError('every sample is no-data', 'Export an area that has heights')

  const around = new Int32Array(4)
  /** Writes a sample's four neighbours to `around`. At an edge, the sample takes the missing neighbour's place. */
  const findNeighbours = (index: number) => {
    const column = index % width
    around[0] = column > 0 ? index - 1 : index
    around[1] = column < width - 1 ? index + 1 : index
    around[2] = index >= width ? index - width : index
    around[3] = index + width < data.length ? index + width : index
  }
  const meanAround = (index: number) => {
    findNeighbours(index)
    let sum = 0
    let count = 0
    for (let side = 0; side < 4; side++) {
      if (!Number.isFinite(data[around[side]])) continue
      sum += data[around[side]]
      count++
    }
    return sum / count
  }

  // Infinity marks a void that is in the queue.
  const queue = new Int32Array(voids)
  let queued = 0
  bridgeVoids(data, width, (index) => (queue[queued++] = index))
  const bridged = queued
  const enqueue = (index: number) => {
    data[index] = Infinity
    queue[queued++] = index
  }
  for (let index = 0; index < data.length; index++) {
    if (Number.isNaN(data[index]) && !Number.isNaN(meanAround(index))) enqueue(index)
  }
  for (let next = bridged; next < queued; next++) {
    data[queue[next]] = meanAround(queue[next])
    for (let side = 0; side < 4; side++) if (Number.isNaN(data[around[side]])) enqueue(around[side])
  }
  for (let sweep = 0; sweep < SMOOTHING_SWEEPS; sweep++) {
    for (let next = 0; next < queued; next++) data[queue[next]] = meanAround(queue[next])
  }
  return data
}
