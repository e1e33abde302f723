import { useMemo } from 'react'
import { SRGBColorSpace } from 'three'

const FONT = '28px system-ui, sans-serif'
const HEIGHT = 44
/** The label's height, as a share of its distance. */
const SIZE = 0.034

function paint(text: string): HTMLCanvasElement {
  const canvas = document.createElement('canvas')
  const context = Object.assign(canvas.getContext('2d')!, { font: FONT })
  Object.assign(canvas, { width: context.measureText(text).width + HEIGHT, height: HEIGHT })
  Object.assign(context, { font: FONT, textAlign: 'center', textBaseline: 'middle', fillStyle: '#000a' })
  context.roundRect(0, 0, canvas.width, HEIGHT, HEIGHT / 2)
  context.fill()
  context.fillStyle = 'white'
  context.fillText(text, canvas.width / 2, HEIGHT / 2)
  return canvas
}

/** A label at a point of the scene. Drei's `Text` would fetch a font. */
export function Caption({ at, children }: { at: [x: number, y: number, z: number]; children: string }) {
  const canvas = useMemo(() => paint(children), [children])
  return (
    <sprite position={at} scale={[(SIZE * canvas.width) / HEIGHT, SIZE, 1]}>
      <spriteMaterial sizeAttenuation={false} depthTest={false} toneMapped={false} fog={false}>
        <canvasTexture attach="map" args={[canvas]} colorSpace={SRGBColorSpace} />
      </spriteMaterial>
    </sprite>
  )
}
