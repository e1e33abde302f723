import { ShaderGraph, type StageInputs } from './ShaderGraph'
import { ShaderSource, type SourcedMaterial } from './ShaderSource'
import type { Translator } from './translator/Translator'
import { toNode } from './translator/values'
import { deferred, type MeshBuilder, type TslNode } from './tsl'

/** Translates GLSL that belongs to no material, for the one that is being built. It can call the daylight's functions. */
export function translateWithDaylight(builder: MeshBuilder, glsl = '', inputs?: StageInputs): Translator {
  const shaderSource = new ShaderSource('', `#include <lights_pars_begin>\n${glsl}`)
  return new ShaderGraph(builder, { shaderSource } as SourcedMaterial).translate('fragment', inputs)
}

/** Returns a node that calls a function of `daylight.glsl`. */
export function callDaylight(name: string, ...parameters: TslNode[]): TslNode {
  return deferred((builder) => toNode(translateWithDaylight(builder).call(name, ...parameters)))
}
