import { CanvasTexture, MathUtils, RepeatWrapping, SRGBColorSpace, type Texture } from 'three'

type Brush = CanvasRenderingContext2D

const SIZE = 256
const between = (low: number, high: number) => MathUtils.lerp(low, high, MathUtils.seededRandom())
const grey = (light: number, alpha = 1) => `rgb(${255 * light} ${255 * light} ${255 * light} / ${alpha})`

/** A picture in greys, for a material to tint. The brush works in a unit square with y up. */
function painting(paint: (brush: Brush) => void, size = SIZE): Texture {
  const canvas = Object.assign(document.createElement('canvas'), { width: size, height: size })
  const brush = canvas.getContext('2d', { willReadFrequently: true })!
  brush.setTransform(size, 0, 0, -size, 0, size)
  MathUtils.seededRandom(1)
  paint(brush)
  const settings = { colorSpace: SRGBColorSpace, wrapS: RepeatWrapping, wrapT: RepeatWrapping, anisotropy: 4 }
  return Object.assign(new CanvasTexture(canvas), settings)
}

function dab(brush: Brush, x: number, y: number, length: number, width: number, angle: number, color: string): void {
  brush.fillStyle = color
  brush.beginPath()
  brush.ellipse(x, y, length, width, angle, 0, 2 * Math.PI)
  brush.fill()
}

/** Flakes of every size, drawn out along `angle`. It tiles. */
export const paintFlakes = (angle: number, stretch: number) =>
  painting((brush) => {
    dab(brush, 0.5, 0.5, 1, 1, 0, grey(0.8))
    for (let flake = 1; flake < 5000; flake++) {
      const width = 0.35 / Math.sqrt(flake * stretch)
      const [x, y, turn] = [between(0, 1), between(0, 1), angle + between(-1, 1) / stretch]
      const color = grey(between(0.45, 1.1), 0.3)
      for (const across of [x, x < 0.5 ? x + 1 : x - 1])
        for (const up of [y, y < 0.5 ? y + 1 : y - 1]) dab(brush, across, up, width * stretch, width, turn, color)
    }
  }, 2 * SIZE)
