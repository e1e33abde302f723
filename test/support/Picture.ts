import { decode } from 'fast-png'

export type Rgb = [red: number, green: number, blue: number]
export type Matcher = (color: Rgb) => boolean
/** Shares of the picture, from its top left. */
export type Window = { left?: number; top?: number; right?: number; bottom?: number }

const leads = (channel: number) => (color: Rgb) =>
  color[channel] > 12 && color.every((value, other) => other === channel || color[channel] > 1.5 * value)

/** Key colours, which survive lighting and shading. */
export const isRed: Matcher = leads(0)
export const isGreen: Matcher = leads(1)
export const isBlue: Matcher = leads(2)
export const isMagenta: Matcher = ([red, green, blue]) => red > 240 && green < 15 && blue > 240
export const not = (matches: Matcher) => (color: Rgb) => !matches(color)
export const brightnessOf = ([red, green, blue]: Rgb) => (red + green + blue) / 3

/** Returns the canvas's pixels as WebGL's `readPixels` would: from the bottom row up, and multiplied by their alpha. */
function readCanvas(canvas: HTMLCanvasElement): Uint8Array {
  const file = Uint8Array.from(atob(canvas.toDataURL().split(',')[1]), (character) => character.charCodeAt(0))
  const { width, height, data, channels } = decode(file)
  const pixels = new Uint8Array(width * height * 4)
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) {
      const start = (y * width + x) * channels
      const [red, green, blue, alpha = 255] = data.subarray(start, start + channels)
      const color = [red, green, blue].map((value) => Math.round((value * alpha) / 255))
      pixels.set([...color, alpha], ((height - 1 - y) * width + x) * 4)
    }
  return pixels
}

/** The pixels of one frame, with y running down. On WebGPURenderer, take it in the same task that drew the frame. */
export class Picture {
  readonly width: number
  readonly height: number
  readonly data: Uint8Array

  constructor(gl: WebGLRenderingContext | WebGL2RenderingContext | GPUCanvasContext) {
    if (!('readPixels' in gl)) {
      this.width = gl.canvas.width
      this.height = gl.canvas.height
      this.data = readCanvas(gl.canvas)
      return
    }
    this.width = gl.drawingBufferWidth
    this.height = gl.drawingBufferHeight
    this.data = new Uint8Array(this.width * this.height * 4)
    gl.readPixels(0, 0, this.width, this.height, gl.RGBA, gl.UNSIGNED_BYTE, this.data)
  }

  at(x: number, y: number): Rgb {
    const start = ((this.height - 1 - Math.floor(y)) * this.width + Math.floor(x)) * 4
    return [this.data[start], this.data[start + 1], this.data[start + 2]]
  }

  pixels({ left = 0, top = 0, right = 1, bottom = 1 }: Window = {}) {
    const pixels: { x: number; y: number; color: Rgb }[] = []
    for (let y = Math.floor(top * this.height); y < bottom * this.height; y++)
      for (let x = Math.floor(left * this.width); x < right * this.width; x++)
        pixels.push({ x, y, color: this.at(x, y) })
    return pixels
  }

  where(matches: Matcher, window?: Window) {
    return this.pixels(window).filter(({ color }) => matches(color))
  }

  share(matches: Matcher, window?: Window): number {
    return this.where(matches, window).length / this.pixels(window).length
  }

  /** The mean over the pixels that match, 0..255. */
  brightness(matches: Matcher = () => true, window?: Window): number {
    const pixels = this.where(matches, window)
    return pixels.reduce((sum, { color }) => sum + brightnessOf(color), 0) / pixels.length
  }

  /** The share of the pixels in which some channel differs by more than `tolerance`. */
  difference(other: Picture, window?: Window, tolerance = 0): number {
    const pixels = this.pixels(window)
    const differs = ({ x, y, color }) => other.at(x, y).some((value, at) => Math.abs(value - color[at]) > tolerance)
    return pixels.filter(differs).length / pixels.length
  }
}
