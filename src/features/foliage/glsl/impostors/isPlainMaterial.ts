import { BackSide, NormalBlending, type Material, type MeshStandardMaterial } from 'three'
import { hasOwnShader } from '../hasOwnShader'

/** Whether a material is rough, and has nothing but a colour, so that lighting its vertices looks the same from afar. */
export function isPlainMaterial(material: Material): boolean {
  const { type, roughness, metalness, emissive, flatShading, aoMap, lightMap, envMap, displacementMap, map, alphaMap } =
    material as MeshStandardMaterial
  return (
    type === 'MeshStandardMaterial' &&
    !hasOwnShader(material) &&
    roughness >= 0.5 &&
    metalness <= 0.1 &&
    emissive.r + emissive.g + emissive.b === 0 &&
    material.opacity === 1 &&
    material.blending === NormalBlending &&
    material.toneMapped &&
    material.side !== BackSide &&
    !(
      material.clippingPlanes ||
      flatShading ||
      aoMap ||
      lightMap ||
      envMap ||
      displacementMap ||
      map?.channel ||
      (map && alphaMap)
    )
  )
}
