import {
  LinearFilter,
  LinearMipmapLinearFilter,
  Mesh,
  NoBlending,
  OrthographicCamera,
  PlaneGeometry,
  RepeatWrapping,
  SRGBColorSpace,
  Uniform,
  Vector3,
  WebGLArrayRenderTarget,
  type Texture,
} from 'three'
import type { GlslBackend, GlslMaterial } from '../../../backends/glsl/GlslBackend'
import { bytesOf, keyOf, type Slice, type SliceGroup } from '../slices'
import fragmentShader from './packSlice.frag.glsl?raw'
import vertexShader from './packSlice.vert.glsl?raw'

/** Draws slices on the GPU, so that it can read any texture: images, data, canvases and compressed files. */
export class SlicePacker {
  private readonly camera = new OrthographicCamera()
  private readonly uniforms = {
    sourceMaps: new Uniform<(Texture | null)[]>([null, null, null]),
    sourceModes: new Uniform(new Vector3()),
    isDetail: new Uniform(false),
    presetMaps: new Uniform<Texture | null>(null),
    presetSlice: new Uniform(-1),
  }
  private readonly quad: Mesh<PlaneGeometry, GlslMaterial>

  constructor(private readonly backend: GlslBackend) {
    const material = backend.createPassMaterial({
      uniforms: this.uniforms,
      vertexShader,
      fragmentShader,
      blending: NoBlending,
    })
    this.quad = new Mesh(new PlaneGeometry(2, 2), material)
    this.quad.frustumCulled = false
  }

  draw(slice: Slice, presets: Texture | null, target: WebGLArrayRenderTarget, index: number): void {
    const { uniforms } = this
    for (let at = 0; at < 3; at++) {
      const source = slice.sources[at]
      const isMismarked = (slice.isDetail || at > 0) && source?.colorSpace === SRGBColorSpace
      // A node material needs other code for some kinds of texture.
      if (source && source !== uniforms.sourceMaps.value[at]) this.quad.material.needsUpdate = true
      uniforms.sourceMaps.value[at] = source ?? null
      uniforms.sourceModes.value.setComponent(at, source ? 1 + Number(isMismarked) : 0)
    }
    uniforms.isDetail.value = slice.isDetail
    uniforms.presetMaps.value = presets
    uniforms.presetSlice.value = slice.base?.slice ?? -1
    this.backend.renderToTarget(this.quad, this.camera, target, index)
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
    texture.generateMipmaps = true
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
      // Three rebuilds the mipmaps of the whole array after a draw, so only the last draw asks for them. The first
      // does too, since `WebGPURenderer` decides then whether the array has mipmaps.
      this.texture.generateMipmaps = index === last || index === 0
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
