import { Uniform } from 'three'
import outputGlsl from '../../../backends/glsl/chunks/vertexOutput.glsl?raw'
import { createPlantMaterial } from '../../../backends/glsl/plantMaterial'
import type { PlantShaderParts } from '../../../backends/glsl/PlantShaderParts'
import type { Defines, SharedDefines } from '../../../backends/glsl/SharedDefines'
import { glslOf } from '../../../backends/glsl/GlslBackend'
import type { RenderContext } from '../../../engine/RenderContext'
import type { BladePool } from '../BladePool'
import { GRASS_FLOATS } from '../GrassLook'
import type { BatchMaterials, GrassMaterials } from '../GrassMaterials'
import type { GrassStyle } from '../GrassStyle'
import colorGlsl from './bladeColor.glsl?raw'
import lodGlsl from './bladeLod.glsl?raw'
import recordGlsl from './bladeRecord.glsl?raw'
import bladesFragment from './blades.frag.glsl?raw'
import bladesVertex from './blades.vert.glsl?raw'
import type { cardParts } from './cardParts'
import layerGlsl from './grassLayer.glsl?raw'
import thinningGlsl from '../../../backends/glsl/chunks/thinning.glsl?raw'

const BLADES: ReturnType<typeof cardParts> = {
  name: 'blades',
  vertex: `${colorGlsl}\n${bladesVertex}`,
  fragment: bladesFragment,
  uniforms: {},
  cutoff: 0,
  toneMapsPerVertex: true,
}

function partsOf(style: GrassStyle, own: typeof BLADES, layers: Float32Array, pool: BladePool): PlantShaderParts {
  const { materialOptions, features, colorMap } = style
  const defines: Defines = {
    TURF: true,
    LAYERS: layers.length / GRASS_FLOATS,
    TILTED: features.isTilted,
    GRADIENT: features.hasGradient,
    STRIPES: features.hasStripes,
    COLOR_MAP: colorMap !== undefined,
    HANDOVER: features.handsOver,
    CASTS: materialOptions.castShadow,
    BILLBOARD: features.isBillboard,
    WEIGHTED: features.choosesCells,
    FLAT_BLADES: features.isFlat,
    MOST_DETAIL: features.isFlat || materialOptions.alphaBlend ? '1.0' : '3.0',
  }
  return {
    ...own,
    vertex: [outputGlsl, thinningGlsl, layerGlsl, recordGlsl, lodGlsl, own.vertex].join('\n'),
    defines,
    uniforms: {
      ...pool.uniforms,
      grassLayers: new Uniform(layers),
      colorMap: new Uniform(colorMap ?? null),
      ...own.uniforms,
    },
  }
}

/** Blades and cards in GLSL. */
export class GrassShaders implements GrassMaterials {
  private readonly defines: SharedDefines
  private cardParts: typeof cardParts | undefined

  constructor(private readonly context: RenderContext) {
    this.defines = glslOf(context).createDefines()
  }

  readonly loadHooks = () => glslOf(this.context).loadHooks(this.context)

  async loadCards(): Promise<void> {
    this.cardParts = (await import('./cardParts')).cardParts
  }

  setExtras(hasExtras: boolean): void {
    this.defines.set('EXTRAS', hasExtras)
  }

  setGroundStripes(hasStripes: boolean): void {
    glslOf(this.context).shaders.groundDefines.set('STRIPES', hasStripes)
  }

  create(style: GrassStyle, layers: Float32Array, pool: BladePool): BatchMaterials {
    const { context } = this
    const { materialOptions, cardAtlas } = style
    const parts = partsOf(style, cardAtlas ? this.cardParts!(cardAtlas) : BLADES, layers, pool)
    const farParts = { ...parts, defines: { ...parts.defines, FAR: true } }
    const near = createPlantMaterial(parts, materialOptions, context)
    const far = cardAtlas || materialOptions.alphaBlend ? near : createPlantMaterial(farParts, materialOptions, context)
    const shadow = createPlantMaterial(parts, materialOptions, context, true)
    for (const material of new Set([near, far, shadow])) this.defines.add(material)
    return { near, far, shadow }
  }
}
