import {
  Camera,
  LinearFilter,
  LinearMipmapLinearFilter,
  Mesh,
  NoBlending,
  PlaneGeometry,
  RepeatWrapping,
  ShaderMaterial,
  SRGBColorSpace,
  Uniform,
  Vector3,
  WebGLArrayRenderTarget,
  type Texture,
  type WebGLRenderer,
} from 'three'
import { renderOffscreen } from '../../../backends/webgl/renderOffscreen'
import { bytesOf, keyOf, type Slice, type SliceGroup } from '../slices'
import fragmentShader from './packSlice.frag.glsl?raw'
import vertexShader from './packSlice.vert.glsl?raw'

/** Draws slices on the GPU, so that it can read any texture: images, data, canvases and compressed files. */
export class SlicePacker {
  private readonly camera = new Camera()
  private readonly uniforms = {
    sourceMaps: new Uniform<(Texture | null)[]>([null, null, null]),
    sourceModes: new Uniform(new Vector3()),
    isDetail: new Uniform(false),
    presetMaps: new Uniform<Texture | null>(null),
    presetSlice: new Uniform(-1),
  }
  private readonly quad = new Mesh(
    new PlaneGeometry(2, 2),
    new ShaderMaterial({ uniforms: this.uniforms, vertexShader, fragmentShader, blending: NoBlending }),
  )

  constructor(private readonly renderer: WebGLRenderer) {
    this.quad.frustumCulled = false
  }

  draw(slice: Slice, presets: Texture | null, target: WebGLArrayRenderTarget, index: number): void {
    const { uniforms } = this
    for (let at = 0; at < 3; at++) {
      const source = slice.sources[at]
      const isMismarked = (slice.isDetail || at > 0) && source?.colorSpace === SRGBColorSpace
      uniforms.sourceMaps.value[at] = source ?? null
      uniforms.sourceModes.value.setComponent(at, source ? 1 + Number(isMismarked) : 0)
    }
    uniforms.isDetail.value = slice.isDetail
    uniforms.presetMaps.value = presets
    uniforms.presetSlice.value = slice.base?.slice ?? -1
    renderOffscreen(this.renderer, this.quad, this.camera, target, index)
    for (const source of slice.loaded ?? []) source.dispose()
  }

  dispose(): void {
    this.quad.geometry.dispose()
    this.quad.material.dispose()
  }
}

/** Returns a number that grows when a source changes. A render target may change unseen, so it gives NaN. */
function versionOf({ sources }: Slice): number {
  let version = 0
  for (let at = 0; at < sources.length; at++)
    version += sources[at]?.isRenderTargetTexture ? NaN : (sources[at]?.version ?? 0)
  return version
}

/** One texture array of the user's maps, which follows changes to them. */
export class SliceArray {
  readonly keys: string[]
  private readonly target: WebGLArrayRenderTarget
  private readonly drawnVersions: number[]

  constructor(public group: SliceGroup) {
    this.keys = group.slices.map(keyOf)
    this.drawnVersions = group.slices.map(() => -1)
    this.target = new WebGLArrayRenderTarget(group.width, group.height, group.slices.length, { depthBuffer: false })
    const { texture } = this.target
    texture.colorSpace = SRGBColorSpace
    texture.wrapS = texture.wrapT = RepeatWrapping
    texture.magFilter = LinearFilter
    texture.minFilter = LinearMipmapLinearFilter
  }

  get texture(): Texture {
    return this.target.texture
  }

  get bytes(): number {
    return bytesOf(this.group.width, this.group.height, this.keys.length)
  }

  holds({ width, height, slices }: SliceGroup): boolean {
    return width === this.group.width && height === this.group.height && `${slices.map(keyOf)}` === `${this.keys}`
  }

  /** Draws the slices that are new, or whose sources have changed. */
  update(packer: SlicePacker, presets: Texture | null): void {
    const { slices } = this.group
    let last = slices.length - 1
    while (last >= 0 && versionOf(slices[last]) === this.drawnVersions[last]) last--
    for (let index = 0; index <= last; index++) {
      const version = versionOf(slices[index])
      if (version === this.drawnVersions[index]) continue
      // Three rebuilds the mipmaps of the whole array after a draw, so only the last draw may ask for them.
      this.texture.generateMipmaps = index === last
      packer.draw(slices[index], presets, this.target, index)
      this.drawnVersions[index] = version
    }
  }

  invalidate(): void {
    this.drawnVersions.fill(-1)
  }

  dispose(): void {
    this.target.dispose()
  }
}
