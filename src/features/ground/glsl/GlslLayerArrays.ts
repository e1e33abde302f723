import { Vector4, type Texture } from 'three'
import { glslOf } from '../../../backends/glsl/GlslBackend'
import type { RenderContext } from '../../../engine/RenderContext'
import { LayerTextures, type LayerArrays } from '../LayerTextures'
import { groupSlices, keyOf, MOST_BYTES, type Slice } from '../slices'
import glsl from './layerMaps.glsl?raw'
import { SliceArray, SlicePacker } from './SliceArray'

const EXTENSION = { define: 'MAP_COUNT', glsl }

/** Mesa's software renderer can take minutes over a frame if a branch reads a texture with anisotropic filtering. */
function anisotropyFor(renderer: object): number {
  const gl = (renderer as { getContext(): object }).getContext()
  if (!(gl instanceof WebGL2RenderingContext)) return 8
  const info = gl.getExtension('WEBGL_debug_renderer_info')
  return info && /llvmpipe/.test(gl.getParameter(info.UNMASKED_RENDERER_WEBGL)) ? 1 : 8
}

/** Binds the presets' array, and after it those of the user's maps, to the ground's shaders. */
class GlslLayerArrays implements LayerArrays {
  readonly rock = [new Vector4(), new Vector4(), new Vector4()] as const
  /** The list never shrinks, so that removing a map compiles no shader. */
  private readonly bound: (Texture | null)[] = []
  private readonly packer: SlicePacker
  private readonly anisotropy: number
  private presets: Texture | null | undefined
  private arrays: SliceArray[] = []
  private hasWarned = false

  constructor(private readonly context: RenderContext) {
    const { renderer, shaders } = glslOf(context)
    this.packer = new SlicePacker(glslOf(context))
    this.anisotropy = anisotropyFor(renderer)
    context.environment.addUniform('layerMaps', this.bound)
    context.environment.addUniform('rockLayer', this.rock)
    // The extension is registered as off, because only the ground's materials may define it.
    shaders.setExtension(EXTENSION, false)
  }

  get bytes(): number {
    return this.arrays.reduce((sum, { bytes }) => sum + bytes, 0)
  }

  set(presets: Texture | null | undefined, slices: Slice[], isLoading: boolean): void {
    this.presets = presets
    // Repacking as each image arrives would take quadratic time, so meanwhile it waits until their number has doubled.
    const missing = slices.filter((slice) => this.placeOf(slice) < 0).length
    if (!isLoading || (missing > 0 && 2 * missing >= slices.length)) this.pack(slices)
    const textures = [...(presets === undefined ? [] : [presets]), ...this.arrays.map(({ texture }) => texture)]
    if (isLoading && this.arrays.length === 0) textures.push(null)
    for (const texture of textures) if (texture) texture.anisotropy = this.anisotropy
    const { bound } = this
    const count = Math.max(bound.length, textures.length, 1)
    for (let index = 0; index < count; index++) bound[index] = textures[index] ?? null
    glslOf(this.context).shaders.groundDefines.set(EXTENSION.define, count)
  }

  placeOf(slice: Slice): number {
    const key = keyOf(slice)
    const index = this.arrays.findIndex(({ keys }) => keys.includes(key))
    if (index < 0) return -1
    return 256 * (index + Number(this.presets !== undefined)) + this.arrays[index].keys.indexOf(key)
  }

  update(): void {
    for (let index = 0; index < this.arrays.length; index++)
      this.arrays[index].update(this.packer, this.presets ?? null)
  }

  restore(): void {
    for (const array of this.arrays) array.invalidate()
  }

  dispose(): void {
    this.pack([])
    this.packer.dispose()
    // The terrain's uniforms outlive this, and three would upload a disposed texture again for its next ground.
    this.bound.fill(null)
    glslOf(this.context).shaders.groundDefines.set(EXTENSION.define, false)
  }

  private pack(slices: Slice[]): void {
    const { groups, reducedTo } = groupSlices(slices, this.context.backend.maxTextureSize)
    if (reducedTo && !this.hasWarned) {
      this.hasWarned = true
      console.warn(
        `Sward: the layers' maps are too large for this GPU, or for the ${MOST_BYTES / 2 ** 20} MiB that they may take, so they are drawn at up to ${reducedTo} pixels a side. Use smaller images.`,
      )
    }
    const previous = this.arrays
    this.arrays = groups.map((group) => {
      const array = previous.find((one) => one.holds(group)) ?? new SliceArray(group)
      // The same slices may now find their preset at another place in its array.
      array.group = group
      return array
    })
    for (const array of previous) if (!this.arrays.includes(array)) array.dispose()
  }
}

export function createLayerTextures(context: RenderContext): LayerTextures {
  return new LayerTextures(context, new GlslLayerArrays(context))
}
