import {
  ACESFilmicToneMapping,
  AgXToneMapping,
  CineonToneMapping,
  ColorManagement,
  LinearSRGBColorSpace,
  LinearToneMapping,
  NeutralToneMapping,
  NoToneMapping,
  ReinhardToneMapping,
  SRGBColorSpace,
  type WebGLProgramParametersWithUniforms,
} from 'three'

/** The names of three's GLSL tone mapping functions, by the renderer's setting. */
const TONE_MAPPINGS: Partial<Record<number, string>> = {
  [NoToneMapping]: '',
  [LinearToneMapping]: 'LinearToneMapping',
  [ReinhardToneMapping]: 'ReinhardToneMapping',
  [CineonToneMapping]: 'CineonToneMapping',
  [ACESFilmicToneMapping]: 'ACESFilmicToneMapping',
  [AgXToneMapping]: 'AgXToneMapping',
  [NeutralToneMapping]: 'NeutralToneMapping',
}

/** Moves tone mapping and colour space conversion to the vertex shader. Custom kinds stay in the fragment shader. */
export function moveOutputToVertices(shader: WebGLProgramParametersWithUniforms): void {
  const toneMapping = TONE_MAPPINGS[shader.toneMapping]
  const isEncoded = shader.outputColorSpace === SRGBColorSpace
  if (toneMapping === undefined || !(isEncoded || shader.outputColorSpace === LinearSRGBColorSpace)) return
  const defines = [toneMapping && `#define VERTEX_TONE_MAPPING ${toneMapping}`, isEncoded ? '#define VERTEX_SRGB' : '']
  shader.vertexShader = [...defines, shader.vertexShader].join('\n')
  shader.fragmentShader = [...defines, '#define OUTPUT_IS_READY', shader.fragmentShader].join('\n')
}

/** Makes a fragment shader use a cheaper sRGB curve. Cut-outs shade each pixel many times over. */
export function encodeQuickly(shader: WebGLProgramParametersWithUniforms): void {
  if (shader.outputColorSpace === SRGBColorSpace && ColorManagement.workingColorSpace === LinearSRGBColorSpace)
    shader.fragmentShader = `#define QUICK_SRGB\n${shader.fragmentShader}`
}
