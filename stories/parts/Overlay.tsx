import { Html } from '@react-three/drei'
import type { ReactNode } from 'react'

const STYLE = { width: 'max-content', padding: 8, background: '#000b', color: 'white', font: '12px/1.5 sans-serif' }

/** HTML in the picture's corner. Without an `onOcclude`, it would hide whenever the origin is behind the camera. */
export function Overlay({ children }: { children: ReactNode }) {
  return (
    <Html calculatePosition={() => [8, 8]} onOcclude={() => {}} zIndexRange={[0, 0]} style={STYLE}>
      {children}
    </Html>
  )
}
