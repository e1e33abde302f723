import { Uniform, Vector2, type IUniform, type Material } from 'three'
import type { Defines, RenderContext } from '../../../engine/RenderContext'
import type { BladePool } from '../BladePool'
import { GRASS_FLOATS } from '../GrassLook'
import type { GrassStyle } from '../GrassStyle'
import thinningGlsl from './thinning.glsl?raw'
import outputGlsl from '../../../backends/webgl/chunks/vertexOutput.glsl?raw'
import { PlantShader } from '../../../backends/webgl/PlantShader'
import colorGlsl from './bladeColor.glsl?raw'
import recordGlsl from './bladeRecord.glsl?raw'
import bladesFragment from './blades.frag.glsl?raw'
import bladesVertex from './blades.vert.glsl?raw'
import cardsFragment from './cards.frag.glsl?raw'
import cardsVertex from './cards.vert.glsl?raw'
import layerGlsl from './grassLayer.glsl?raw'
import lodGlsl from './bladeLod.glsl?raw'

export interface GrassMaterials {
  near: Material
  /** For the simplest form. It may be `near`. */
  far: Material
  shadow: Material
}

/** `layers` holds the numbers of each `GrassLook` that is drawn with these, one after another. */
export function createGrassMaterials(
  style: GrassStyle,
  layers: Float32Array,
  pool: BladePool,
  field: RenderContext,
): GrassMaterials {
  const { pass, features, sheet, colorMap } = style
  const defines: Defines = {
    TURF: true,
    LAYERS: layers.length / GRASS_FLOATS,
    TILTED: features.isTilted,
    GRADIENT: features.hasGradient,
    COLOR_MAP: colorMap !== undefined,
    HANDOVER: features.handsOver,
    CASTS: pass.castShadow,
    BILLBOARD: features.isBillboard,
    WEIGHTED: features.choosesCells,
    FLAT_BLADES: features.isFlat,
    MOST_DETAIL: features.isFlat || pass.alphaBlend ? '1.0' : '3.0',
  }
  const uniforms: Record<string, IUniform> = {
    ...pool.uniforms,
    grassLayers: new Uniform(layers),
    colorMap: new Uniform(colorMap ?? null),
    ...(sheet && {
      cardMap: new Uniform(sheet.texture),
      cardOutlines: new Uniform(sheet.outlines),
      cardAtlas: new Uniform(new Vector2(...sheet.atlas)),
    }),
  }
  const parts = {
    name: sheet ? 'cards' : 'blades',
    vertex: [
      outputGlsl,
      thinningGlsl,
      layerGlsl,
      recordGlsl,
      lodGlsl,
      ...(sheet ? [cardsVertex] : [colorGlsl, bladesVertex]),
    ].join('\n'),
    fragment: sheet ? cardsFragment : bladesFragment,
    defines,
    uniforms,
    cutoff: sheet ? 0.5 : 0,
    finishesVertices: !sheet,
  }
  const near = new PlantShader(parts, pass, field)
  const far =
    sheet || pass.alphaBlend ? near : new PlantShader({ ...parts, defines: { ...defines, FAR: true } }, pass, field)
  return { near, far, shadow: new PlantShader(parts, pass, field, true) }
}
