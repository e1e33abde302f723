import { useGLTF } from '@react-three/drei'
import { useLayoutEffect } from 'react'
import type { Object3D } from 'three'

/** Made by scripts/makeGarden.js, and served from `public`. */
export function useGardenSite(): Object3D {
  const { scene } = useGLTF('/garden.glb')
  useLayoutEffect(() => {
    scene.traverse((object) => {
      object.receiveShadow = true
      object.castShadow = ['terrace', 'urn'].includes(object.name)
    })
  }, [scene])
  return scene
}
