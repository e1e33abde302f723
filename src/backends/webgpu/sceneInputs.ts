import { Color, Vector3, type DirectionalLight, type Fog, type Light } from 'three'
import { renderUniform } from './renderUniform'
import type { StageInputs } from './ShaderGraph'
import { List, Struct, toNode } from './translator/values'
import { tsl, type MeshBuilder, type TslNode } from './tsl'

const colorOf = (light: Light) =>
  renderUniform(new Color(), (color) => color.copy(light.color).multiplyScalar(light.intensity))

const fogValues = renderUniform(new Vector3(), (values, { scene }) => {
  const fog = scene!.fog as Partial<Fog & { density: number }> | null
  values.set(fog?.density ?? 0, fog?.near ?? 0, fog?.far ?? 0)
})
const FOG = { fogDensity: fogValues.x, fogNear: fogValues.y, fogFar: fogValues.z }

/** The scene's directional lights and fog, under the names that three's GLSL gives them. */
export function sceneInputs({ lightsNode, scene }: MeshBuilder): StageInputs {
  const lights = (lightsNode?.getLights() ?? []).filter(
    (light): light is DirectionalLight => 'isDirectionalLight' in light,
  )
  const directionalLights = new List((index) => {
    const pick = (nodeOf: (light: DirectionalLight) => TslNode) =>
      lights.map(nodeOf).reduce((others, node, at) => tsl.select(tsl.equal(toNode(index), tsl.int(at)), node, others))
    return new Struct({ color: pick(colorOf), direction: pick((light) => tsl.lightTargetDirection(light)) })
  })
  const fog = scene?.fog
  return {
    defines: { NUM_DIR_LIGHTS: lights.length, USE_FOG: !!fog, FOG_EXP2: !!fog && 'isFogExp2' in fog },
    variables: { ...FOG, directionalLights, vViewPosition: tsl.negate(tsl.positionView) },
  }
}
