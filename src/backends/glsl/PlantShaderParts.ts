import type { IUniform } from 'three'
import type { Defines } from './SharedDefines'

/** What a feature gives to `createPlantMaterial`. */
export interface PlantShaderParts {
  name: string
  /** The GLSL that defines `main`. It may call `lightVertex`. */
  vertex: string
  /** The GLSL that defines `vec4 plantColor()`. */
  fragment: string
  defines: Defines
  uniforms: Record<string, IUniform>
  /** The alpha below which a pixel is discarded; 0 for a solid plant. */
  cutoff: number
  /**
   * Whether the vertex shader tone-maps and encodes its colour with `toOutput`, so that the fragment shader need not.
   */
  toneMapsPerVertex?: boolean
}
