import { LinearSRGBColorSpace, NoToneMapping } from 'three'
import type { WebGPURenderer } from 'three/webgpu'

const RAW = { toneMapping: NoToneMapping, outputColorSpace: LinearSRGBColorSpace }

/**
 * Switches tone mapping and sRGB encoding off while `<OverdrawView>` counts pixels. This renderer applies them to the whole
 * picture after blending, so a material cannot opt out.
 */
export class RawOutput {
  private saved: Pick<WebGPURenderer, keyof typeof RAW> | undefined

  constructor(private readonly renderer: WebGPURenderer) {}

  set(isOn: boolean): void {
    if (isOn === (this.saved !== undefined)) return
    const { toneMapping, outputColorSpace } = this.renderer
    Object.assign(this.renderer, this.saved ?? RAW)
    this.saved = isOn ? { toneMapping, outputColorSpace } : undefined
  }
}
