import { Matrix4, Vector4, type DirectionalLight } from 'three'
import { SceneLights } from '../../../engine/environment/SceneLights'
import type { RenderContext } from '../../../engine/RenderContext'

/** Shadows are at most this many times as long as their trees are high. Longer ones would be too faint to place. */
const LONGEST_SHADOW = 4

/** Tells the canopy's shaders where the sun stands, and what its shadow maps cover. */
export class CanopySun {
  private readonly lights: SceneLights
  private readonly sun
  private readonly toShadowMap

  constructor(private readonly context: RenderContext) {
    const { environment } = context
    this.lights = new SceneLights(environment)
    this.sun = environment.addUniform('canopySun', new Vector4()).value
    this.toShadowMap = environment.addUniform('canopyShadowMatrix', new Matrix4()).value
  }

  update(): void {
    const { lights, sun, toShadowMap, context } = this
    lights.update(context.scene)
    const { x, y, z } = lights.toSun
    const run = Math.sqrt(x * x + z * z)
    const rise = Math.max(y, run / LONGEST_SHADOW, 1e-3)
    sun.x = x / rise
    sun.y = z / rise
    sun.z = run / rise
    sun.w = -1
    const light = lights.sun as DirectionalLight | undefined
    if (!light?.castShadow || !light.shadow) return
    const { shadow } = light
    // Cascades cover the view up to a distance, and a single map covers a box.
    sun.w = 'isSunLight' in light ? shadow.camera.far : context.environment.cascadesFar
    if (sun.w > 0) return
    if (shadow.autoUpdate) shadow.updateMatrices(light)
    toShadowMap.makeTranslation(context.environment.anchor)
    toShadowMap.premultiply(context.root.matrixWorld).premultiply(shadow.matrix)
  }
}
