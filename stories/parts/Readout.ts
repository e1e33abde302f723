import { useThree } from '@react-three/fiber'
import { useEffect, useState } from 'react'

const STYLE =
  'position: absolute; top: 8px; left: 8px; padding: 8px; background: #000b; color: white; font: 12px/1.5 sans-serif; white-space: pre-line'

/** An HTML element over the corner of the canvas. */
export function useCorner() {
  const canvas = useThree((state) => state.gl.domElement)
  const [corner] = useState(() => document.createElement('div'))
  useEffect(() => {
    corner.setAttribute('style', STYLE)
    canvas.after(corner)
    return () => corner.remove()
  }, [canvas, corner])
  return corner
}

export function Readout({ text }: { text: string }) {
  const corner = useCorner()
  useEffect(() => corner.replaceChildren(text), [corner, text])
  return null
}
