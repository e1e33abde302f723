import { Uniform, Vector2, type IUniform } from 'three'
import type { PlantPlan } from '../../core/plan/Plan'
import type { Defines } from '../Field'
import thinningGlsl from '../glsl/thinning.glsl?raw'
import outputGlsl from '../glsl/vertexOutput.glsl?raw'
import { passOf, type Pass } from '../Pass'
import type { PlantShaderParts } from '../PlantShader'
import recordGlsl from './bladeRecord.glsl?raw'
import bladesFragment from './blades.frag.glsl?raw'
import bladesVertex from './blades.vert.glsl?raw'
import type { Form } from './ChunkMesh'
import layerGlsl from './grassLayer.glsl?raw'
import type { GrassLook } from './GrassLook'
import standGlsl from './stand.glsl?raw'

/** What it takes to draw a look. Looks whose keys are equal can share their draws. */
export interface GrassStyle {
  key: string
  pass: Pass
  parts: PlantShaderParts
  /** From near to far; each is drawn `DETAIL_STEP` times as far off as the one before. */
  forms: Form[]
  /** Whether the last form has a cheaper shader of its own. */
  hasFarShader: boolean
  /** For shadows and for blending, which have one form at every distance. */
  plainForm: Form
}

/** A strip that ends in a point. Each vertex is how far up the blade it is, and on which side. */
function bladeForm(segments: number): Form {
  const vertices = []
  const indices = []
  for (let row = 0; row < segments; row++) {
    vertices.push(row / segments, -1, row / segments, 1)
    indices.push(2 * row, 2 * row + 1, 2 * row + 2)
    if (row < segments - 1) indices.push(2 * row + 2, 2 * row + 1, 2 * row + 3)
  }
  return { vertices: [...vertices, 1, 0], indices }
}

function choosesCells({ traits, population }: PlantPlan): boolean {
  return (
    traits.weights.length > 1 ||
    (population.technique === 'points' && population.points.some((point) => 'variant' in point))
  )
}

export function styleOf(look: GrassLook): GrassStyle {
  const { props, plan, sheet, colorMap } = look.setting
  const pass = passOf(props, plan.name)
  const isFlat = props.blade === 'flat'
  const segments = isFlat ? [2, 1] : [8, 4, 2, 1]
  const forms = sheet ? sheet.forms(props.crossed === true) : segments.map(bladeForm)
  const shaders = sheet?.shaders ?? { vertex: bladesVertex, fragment: bladesFragment }
  const defines: Defines = {
    TILTED: look.isTilted,
    GRADIENT: look.hasGradient,
    COLOR_MAP: colorMap !== undefined,
    HANDOVER: props.cardsFrom !== undefined,
    CASTS: pass.castShadow,
    ...(sheet
      ? { BILLBOARD: props.billboard === true, WEIGHTED: choosesCells(plan) }
      : { FLAT_BLADES: isFlat, MOST_DETAIL: isFlat || pass.alphaBlend ? '1.0' : '3.0' }),
  }
  const uniforms: Record<string, IUniform> = { colorMap: new Uniform(colorMap?.texture ?? null) }
  if (sheet) {
    uniforms.cardMap = new Uniform(sheet.texture)
    uniforms.cardOutlines = new Uniform(sheet.outlines)
    uniforms.cardAtlas = new Uniform(new Vector2(...sheet.atlas))
  }
  const vertex = [outputGlsl, thinningGlsl, layerGlsl, recordGlsl, standGlsl, shaders.vertex].join('\n')
  return {
    key: JSON.stringify([pass, defines, sheet?.texture.uuid, props.crossed === true, colorMap?.texture.uuid]),
    pass,
    parts: {
      name: sheet ? 'cards' : 'blades',
      vertex,
      fragment: shaders.fragment,
      defines,
      uniforms,
      cutoff: sheet ? 0.5 : 0,
      finishesVertices: !sheet,
    },
    forms,
    hasFarShader: !sheet,
    plainForm: sheet ? forms[0] : bladeForm(2),
  }
}
