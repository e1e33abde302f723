import { ShaderChunk } from 'three'
import daylightGlsl from './daylight.glsl?raw'
import hazeGlsl from './haze.frag.glsl?raw'

type ChunkName = keyof typeof ShaderChunk

const ifDaylight = (glsl: string) => `\n#ifdef DAYLIGHT\n${glsl}\n#endif\n`
const ifFog = (glsl: string) => `\n#ifdef USE_FOG\n${glsl}\n#endif\n`
const RAY = 'varying vec3 vHazeRay;'

/** How each of three's chunks changes under a daylight. They extend whatever text the chunk has, as CSM replaces some. */
const CHANGES: [ChunkName, (chunk: string) => string][] = [
  ['fog_pars_vertex', (chunk) => chunk + ifFog(RAY)],
  ['fog_vertex', (chunk) => chunk + ifFog('vHazeRay = mvPosition.xyz * mat3(viewMatrix);')],
  ['fog_pars_fragment', (chunk) => chunk + ifFog(`${RAY}\n${daylightGlsl}`)],
  ['fog_fragment', (chunk) => ifFog(`if (daylightFar > 0.0) {\n${hazeGlsl}\n} else {\n${chunk}\n}`)],
  ['lights_pars_begin', (chunk) => `${chunk}\n${daylightGlsl}\n`],
  [
    'lights_fragment_begin',
    (chunk) =>
      chunk
        .replace(
          /getDirectionalLightInfo\(.*;/g,
          `$&${ifDaylight('if (isDaylight(directLight.direction)) directLight.color *= daylightShare(geometryPosition);')}`,
        )
        .replace(
          /directionalLightShadow = directionalLightShadows.*;/g,
          `$&${ifDaylight('if (isDaylight(directLight.direction)) directionalLightShadow.shadowIntensity *= daylightShadowFade(vDirectionalShadowCoord[ i ]);')}`,
        ),
  ],
  [
    'lights_fragment_maps',
    (chunk) =>
      `${chunk}\n#if defined(DAYLIGHT) && defined(RE_IndirectSpecular) && !defined(USE_ENVMAP)
      radiance = daylightReflection(reflect(-geometryViewDir, geometryNormal) * mat3(viewMatrix), material.roughness);
      #ifdef USE_CLEARCOAT
      clearcoatRadiance = daylightReflection(reflect(-geometryViewDir, geometryClearcoatNormal) * mat3(viewMatrix), material.clearcoatRoughness);
      #endif\n#endif\n`,
  ],
]

const chunks = /* @__PURE__ */ CHANGES.map(([name, change]) => ({ name, change, plain: '', changed: '' }))
let areChanged = false

/** Gives three the chunks with daylight, or the plain ones. Returns which it had, for a nested draw to restore. */
export function switchChunks(withDaylight: boolean): boolean {
  if (withDaylight === areChanged) return areChanged
  areChanged = withDaylight
  for (let at = 0; at < chunks.length; at++) {
    const chunk = chunks[at]
    if (withDaylight && ShaderChunk[chunk.name] !== chunk.plain) {
      chunk.plain = ShaderChunk[chunk.name]
      chunk.changed = chunk.change(chunk.plain)
    }
    ShaderChunk[chunk.name] = withDaylight ? chunk.changed : chunk.plain
  }
  return !withDaylight
}
