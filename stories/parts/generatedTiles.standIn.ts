/** Answers as a Terrarium tile server would, with plain waves in place of the story's ridges. */
export async function generatedTile(url: string, signal: AbortSignal, latency: number) {
  await new Promise((resolve) => setTimeout(resolve, latency))
  signal.throwIfAborted()
  const [zoom, x, y] = url.match(/\d+/g)!.map(Number)
  const wave = (tile: number, pixel: number) => Math.cos(((tile + (pixel + 0.5) / 64) / 2 ** zoom - 0.5) * 5e4)
  const image = new ImageData(64, 64)
  for (let at = 0; at < 64 * 64; at++) {
    const value = (32_768 + 1400 - 200 * (wave(x, at % 64) + wave(y, at >> 6))) * 256
    image.data.set([value >> 16, (value >> 8) & 255, value & 255, 255], 4 * at)
  }
  const canvas = new OffscreenCanvas(64, 64)
  canvas.getContext('2d')!.putImageData(image, 0, 0)
  return new Response(await canvas.convertToBlob())
}
