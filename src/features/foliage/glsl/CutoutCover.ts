import { Uniform, Vector4, type BufferGeometry, type MeshStandardMaterial, type Texture } from 'three'
import { glslOf } from '../../../backends/glsl/GlslBackend'
import type { RenderContext } from '../../../engine/RenderContext'
import { coverByLevel, DITHER } from '../../../species/imported/coverByLevel'
import holdCoverGlsl from './holdCover.glsl?raw'
import { LEVELS, sampleMips } from './sampleMips'

const hasImage = (texture: Texture | null) => texture === null || texture.width > 0

/** Corrects the alpha coverage and the colour of each mip level of a user's cut-out, without copying the texture. */
export class CutoutCover {
  readonly glsl = holdCoverGlsl
  readonly uniforms = {
    coverLevels: new Uniform(new Float32Array(LEVELS * 4).fill(1)),
    coverTexture: new Uniform(new Vector4(1, 1, 1, 0)),
  }
  /** The measurement that the GPU has not answered yet. It never rejects. */
  measuring: Promise<void> | undefined
  private map: Texture | null = null
  private alphaMap: Texture | null = null
  private version = 0
  private cutoff = 0
  private framesToWait = 0
  /**
   * The frames to wait after a change before measuring. It doubles each time, so that a video texture soon costs
   * nothing.
   */
  private debounceFrames = 1
  /** Whether the values were ever measured with the images of these textures. */
  private isMeasured = false

  constructor(
    private readonly source: MeshStandardMaterial,
    private readonly geometries: BufferGeometry[],
    private readonly context: RenderContext,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Call once a frame, outside three's render. A cutoff of 0 leaves the texture as it is. */
  update(cutoff: number): void {
    const { map = null, alphaMap = null } = this.source
    const version = (map?.version ?? 0) + (alphaMap?.version ?? 0)
    if (map !== this.map || alphaMap !== this.alphaMap || cutoff > 0 !== this.cutoff > 0) this.reset(map, alphaMap)
    if (version !== this.version || cutoff !== this.cutoff) this.framesToWait = this.debounceFrames
    if (cutoff !== this.cutoff && this.isMeasured) this.keepLevelCutoffs(this.cutoff / cutoff)
    this.version = version
    this.cutoff = cutoff
    if (cutoff === 0 || this.measuring || !hasImage(map) || !hasImage(alphaMap)) return
    if (this.isMeasured && (this.framesToWait === 0 || --this.framesToWait > 0)) return
    this.measuring = this.measure()
      .catch(this.onError)
      .then(() => {
        this.measuring = undefined
        this.context.requestFrame()
      })
  }

  private reset(map: Texture | null, alphaMap: Texture | null): void {
    this.map = map
    this.alphaMap = alphaMap
    this.isMeasured = false
    this.uniforms.coverLevels.value.fill(1)
    this.uniforms.coverTexture.value.w = 0
  }

  /** Until the next measurement, coarse levels are cut where they were, so that a higher cutoff does not erase them. */
  private keepLevelCutoffs(factor: number): void {
    const levels = this.uniforms.coverLevels.value
    for (let at = 3; at < levels.length; at += 4) if (levels[at] < 1) levels[at] = Math.min(1, levels[at] * factor)
  }

  private async measure(): Promise<void> {
    const { map, alphaMap, source } = this
    const backend = glslOf(this.context)
    const { width, height, anisotropy } = (alphaMap ?? map)!
    this.framesToWait = 0
    this.debounceFrames *= 2
    const levels = await sampleMips(backend, this.geometries, map, alphaMap)
    const { cutoff } = this
    if (map !== this.map || alphaMap !== this.alphaMap || cutoff === 0) return
    const blendsFrom = source.transparent ? source.alphaTest : undefined
    this.uniforms.coverLevels.value.set(coverByLevel(levels, { cutoff, blendsFrom }).flat())
    this.uniforms.coverTexture.value.set(
      width,
      height,
      Math.max(Math.min(anisotropy, backend.maxAnisotropy), 1),
      DITHER,
    )
    this.isMeasured = true
  }
}
