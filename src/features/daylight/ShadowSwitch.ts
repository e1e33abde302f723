import { PCFShadowMap, PCFSoftShadowMap, type ShadowMapType } from 'three'

interface ShadowSettings {
  enabled: boolean
  type: ShadowMapType | null
}

/** Switches a renderer's shadow maps on, or gives it back the setting that it had. */
export class ShadowSwitch {
  /** The renderer's own settings, while they are overridden. */
  private before: ShadowSettings | undefined

  /** It is called in each frame, since some releases of fiber reset the shadow maps whenever the Canvas renders. */
  set(shadowMap: ShadowSettings, isOn: boolean): void {
    if (isOn) {
      if (!shadowMap.enabled) this.before = { enabled: false, type: shadowMap.type }
      shadowMap.enabled = true
      // This is fiber's default. Three draws it hard-edged in r182, and warns of it from r183.
      if (shadowMap.type === PCFSoftShadowMap) shadowMap.type = PCFShadowMap
    } else {
      if (this.before) Object.assign(shadowMap, this.before)
      this.before = undefined
    }
  }
}
