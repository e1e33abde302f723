import { type Material, NormalBlending, type BufferGeometry, type MeshPhysicalMaterial } from 'three'
import { beforePlantDraw } from '../../../backends/glsl/beforePlantDraw'
import type { Insertions } from '../../../backends/glsl/Patch'
import type { RenderContext } from '../../../engine/RenderContext'
import type { PlantModel, PlantPart } from '../../../species/PlantModel'
import { cutoffOf, type FoliageModel, type FollowedMaterial, type PlantMaterials } from '../FoliageMaterials'
import cutoutGlsl from './cutout.glsl?raw'
import { CutoutCover } from './CutoutCover'
import { hasOwnShader } from './hasOwnShader'
import holdCoverGlsl from './holdCover.glsl?raw'
import { inheritHook } from './inheritHook'
import { compute, followVersion, inheritMaterial } from './inheritMaterial'
import { measureCutouts } from './measureCutouts'
import smoothCutoutGlsl from './smoothCutout.glsl?raw'

/**
 * A transparent material is cut below this share of its opacity, so that its clear parts write no depth and cast no
 * shadow.
 */
const SEE_THROUGH_CUTOFF = 0.1
/** The properties that `beforePlantDraw` sets on a cut-out's material. */
const COVERAGE_SETTINGS = ['alphaToCoverage', 'blending', 'blendSrc', 'blendDst', 'blendSrcAlpha', 'blendDstAlpha']

function hasVertexAlpha({ attributes: { color } }: BufferGeometry): boolean {
  return color?.itemSize === 4 && color.array.some((value, at) => at % 4 === 3 && value < 1)
}

/** One material of a user's model. Plants are drawn with materials that follow it, and it is never changed. */
export class UserMaterial implements FollowedMaterial {
  failure: FollowedMaterial['failure']
  readonly cover: CutoutCover
  readonly fragment: Insertions = {
    alphatest_pars_fragment: holdCoverGlsl,
    'before alphatest_fragment': `${cutoutGlsl}\n${smoothCutoutGlsl}`,
  }
  private readonly hasVertexAlpha: boolean

  constructor(
    readonly source: Material,
    geometries: BufferGeometry[],
    private readonly context: RenderContext,
  ) {
    this.cover = new CutoutCover(source as MeshPhysicalMaterial, geometries, context, this.fail)
    this.hasVertexAlpha = geometries.some(hasVertexAlpha)
  }

  get measuring(): Promise<void> | undefined {
    return this.cover.measuring
  }

  update(): void {
    const { source } = this
    this.cover.update(this.isSeeThrough || source.opacity === 0 ? 0 : cutoffOf(source) / source.opacity)
  }

  keyFor({ meshMatrix }: PlantPart): unknown {
    return [this.source.uuid, this.source.vertexColors, this.hasVertexAlpha, hasOwnShader(this.source) && meshMatrix]
  }

  /** Keeps an error of the app's hooks out of three's render, where it would stop the whole scene from drawing. */
  readonly fail = (cause: unknown): void => {
    this.failure ??= { cause }
    this.context.requestFrame()
  }

  programKey(): string {
    return this.source.customProgramCacheKey()
  }

  /** Returns the material for the camera's pass, before Sward's shader code is added. */
  derive({ meshMatrix }: PlantPart): Material {
    const { source } = this
    const main = inheritMaterial(source)
    inheritHook(main, source, meshMatrix)
    main.customProgramCacheKey = () => ''
    // The plants of one draw are not sorted, so only depth can keep far leaves behind near ones.
    compute(main, 'transparent', () => this.isSeeThrough)
    compute(main, 'depthWrite', () => source.depthWrite || (source.transparent && source.blending === NormalBlending))
    compute(main, 'alphaTest', () => this.alphaTest)
    compute(
      main,
      'premultipliedAlpha',
      () => source.premultipliedAlpha && (this.isSeeThrough || source.blending !== NormalBlending),
    )
    followVersion(main, this.version)
    return main
  }

  /** Keeps the patched materials in step with those settings of the source that they cannot inherit. */
  follow({ main, depth, distance }: PlantMaterials, context: RenderContext): void {
    const { source } = this
    for (const shadow of [depth, distance]) {
      // Three would set 0.5 for every material that has alpha to coverage.
      Object.defineProperty(shadow, 'alphaTest', { get: () => main.alphaTest, set: () => {} })
      followVersion(shadow, this.version)
    }
    const [beforeSolid, beforeCutOut] = [false, true].map((isCutOut) => beforePlantDraw(main, context, isCutOut))
    let wasCutOut = false
    main.onBeforeRender = (renderer, scene, camera, geometry, object, group) => {
      try {
        source.onBeforeRender(renderer, scene, camera, geometry, object, group)
      } catch (error) {
        this.fail(error)
      }
      // Three lists defines with `for…in`, which includes inherited ones.
      Object.setPrototypeOf(main.defines, source.defines ?? null)
      const isCutOut = main.alphaTest > 0 && !main.transparent && source.blending === NormalBlending
      if (isCutOut !== wasCutOut) {
        for (const name of COVERAGE_SETTINGS) Reflect.deleteProperty(main, name)
        if (isCutOut) main.alphaToCoverage = false
        main.needsUpdate = true
        wasCutOut = isCutOut
      }
      const beforeDraw = isCutOut ? beforeCutOut : beforeSolid
      beforeDraw(renderer, scene, camera, geometry, object, group)
    }
    Object.setPrototypeOf(main.defines, source.defines ?? null)
  }

  private readonly version = () => 4 * this.source.version + 2 * Number(this.isSeeThrough) + Number(this.alphaTest > 0)

  /** Whether it must be blended. One that is `transparent` only for its texture's sake is drawn as a cut-out. */
  private get isSeeThrough(): boolean {
    const { transparent, opacity, blending, transmission, vertexColors, map, alphaMap } = this
      .source as MeshPhysicalMaterial
    if (!transparent) return false
    if (opacity < 1 || blending !== NormalBlending || transmission > 0) return true
    return (vertexColors && this.hasVertexAlpha) || (hasOwnShader(this.source) && !map && !alphaMap)
  }

  private get alphaTest(): number {
    const { source } = this
    const cutoff = cutoffOf(source)
    if (!this.isSeeThrough) return Math.max(source.alphaTest, cutoff)
    return Math.max(source.alphaTest, cutoff > 0 ? SEE_THROUGH_CUTOFF * source.opacity : 0)
  }
}

export async function withUserMaterials(
  model: PlantModel,
  name: string,
  context: RenderContext,
): Promise<FoliageModel> {
  const parts = model.variants.flatMap(({ levels }) => levels.flat())
  const withNodes = parts.find(({ material }) => 'isNodeMaterial' in material)
  if (withNodes && 'isWebGLRenderer' in context.backend.renderer)
    throw new Error(
      `Sward: the plant "${name}" has a ${withNodes.material.type}, which only WebGPURenderer can bend in the wind. Use that renderer with sward/webgpu, or one of three's classic mesh materials.`,
    )
  const userMaterials = [...new Set(parts.map(({ material }) => material))].map((source) => {
    const geometries = parts.filter(({ material }) => material === source).map(({ geometry }) => geometry)
    return new UserMaterial(source, geometries, context)
  })
  await measureCutouts(userMaterials)
  return { ...model, userMaterials }
}
