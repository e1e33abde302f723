import { PNG } from 'pngjs'

export function readPixels(dataUrl) {
  const { data } = PNG.sync.read(Buffer.from(dataUrl.split(',')[1], 'base64'))
  return Array.from({ length: data.length / 4 }, (_, i) => data.subarray(4 * i, 4 * i + 3))
}

const differ = (a, b) => a.some((value, channel) => Math.abs(value - b[channel]) > 16)
export const changedShare = (a, b) => a.filter((pixel, i) => differ(pixel, b[i])).length / a.length
export const edgeShare = (pixels) => changedShare(pixels.slice(1), pixels)
