import { Color, type DirectionalLight, type Fog, type FogExp2, type Light } from 'three'
import type { NodeFrame } from 'three/webgpu'
import type { StageInputs } from './ShaderGraph'
import { List, Struct, toNode } from './translator/values'
import { tsl, type MeshBuilder, type TslNode } from './tsl'

const perRender = (uniform: TslNode, read: (frame: NodeFrame) => unknown) =>
  (uniform as TslNode & { setGroup(group: TslNode): TslNode }).setGroup(tsl.renderGroup).onRenderUpdate(read) as TslNode

function colorOf(light: Light): TslNode {
  const color = new Color()
  return perRender(tsl.uniform(color), () => color.copy(light.color).multiplyScalar(light.intensity))
}

const fogValue = (name: 'density' | 'near' | 'far') =>
  perRender(tsl.uniform(0), ({ scene }) => (scene!.fog as (Fog & FogExp2) | null)?.[name])

const FOG = { fogDensity: fogValue('density'), fogNear: fogValue('near'), fogFar: fogValue('far') }

/** The scene's directional lights and fog, under the names that three's GLSL gives them. */
export function sceneInputs({ lightsNode, scene }: MeshBuilder): Required<Omit<StageInputs, 'functions'>> {
  const lights = (lightsNode?.getLights() ?? []).filter((light): light is DirectionalLight => 'isDirectionalLight' in light)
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
