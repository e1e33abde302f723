import { encode } from 'fast-png'
import { ImprovedNoise } from 'three/examples/jsm/math/ImprovedNoise.js'

const SIZE = 128
const EQUATOR = 40_075_017
const noise = new ImprovedNoise()

/** Metres above the sea, at metres east and south of where the equator meets the prime meridian. */
function altitude(east: number, south: number): number {
  const at = (wavelength: number, layer: number) =>
    noise.noise(east / wavelength + 0.3, south / wavelength + 0.7, layer)
  // A valley winds along the meridian, and ridges rise on both sides of it.
  const flank = 1 - Math.exp(-(((east - 500 * Math.sin(south / 1400)) / 1300) ** 2))
  let ridges = 0
  for (let octave = 0; octave < 5; octave++)
    ridges += (0.6 - Math.abs(at(2600 / 2.1 ** octave, octave + 0.5))) / 2.2 ** octave
  return 1400 + flank * (250 + 800 * ridges) + 30 * at(420, 7.5) + 5 * at(90, 8.5)
}

/** Answers as a Terrarium tile server would, after `latency` milliseconds, with no network. */
export async function generatedTile(url: string, signal: AbortSignal, latency: number): Promise<Response> {
  await new Promise((resolve) => setTimeout(resolve, latency))
  signal.throwIfAborted()
  const [zoom, x, y] = url.match(/\d+/g)!.map(Number)
  const metres = (tile: number, pixel: number) => ((tile + (pixel + 0.5) / SIZE) / 2 ** zoom - 0.5) * EQUATOR
  const data = new Uint8Array(SIZE * SIZE * 3)
  for (let pixel = 0; pixel < SIZE * SIZE; pixel++) {
    const value = (altitude(metres(x, pixel % SIZE), metres(y, Math.floor(pixel / SIZE))) + 32_768) * 256
    data.set([value >> 16, value >> 8, value], pixel * 3)
  }
  return new Response(encode({ width: SIZE, height: SIZE, channels: 3, data }).slice())
}
