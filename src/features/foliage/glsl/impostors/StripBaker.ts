import {
  ArrayCamera,
  DoubleSide,
  FrontSide,
  InstancedMesh,
  NoBlending,
  Scene,
  Uniform,
  Vector4,
  WebGLRenderTarget,
  type Material,
  type PerspectiveCamera,
  type WebGLRenderer,
} from 'three'
import { patchMaterial } from '../../../../backends/webgl/patchMaterial'
import { renderOffscreen } from '../../../../backends/webgl/renderOffscreen'
import type { PlantPart } from '../../../../species/PlantModel'
import { frameCamera, FRAMES, type Outline } from '../../far/frames'
import type { BakedStrip } from '../../far/ImpostorAtlas'
import type { BakeOptions, ImpostorBaker } from '../../far/ImpostorBackend'
import type { FoliageModel } from '../../FoliageMaterials'
import type { UserMaterial } from '../UserMaterial'
import fragmentGlsl from './bake.frag.glsl?raw'
import vertexGlsl from './bake.vert.glsl?raw'

/** While the context is lost, a bake is tried again after this many milliseconds. */
const RETRY_MILLISECONDS = 100

/** Draws all the frames of a variant side by side, with the model's own materials, and reads them back. */
export class StripBaker implements ImpostorBaker {
  private readonly target: WebGLRenderTarget
  private readonly materials = new Map<Material, Material>()
  private readonly bakesSurface = new Uniform(false)

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly model: FoliageModel,
    private readonly frameWidth: number,
    frameHeight: number,
    private readonly options: BakeOptions,
  ) {
    this.target = new WebGLRenderTarget(frameWidth * FRAMES.length, frameHeight, { samples: 4 })
  }

  async bake(parts: PlantPart[], outline: Outline, signal: AbortSignal): Promise<BakedStrip> {
    const { renderer, target, frameWidth } = this
    const cameras = FRAMES.map((frame, index) =>
      Object.assign(frameCamera(outline, frame), {
        viewport: new Vector4(index * frameWidth, 0, frameWidth, target.height),
      }),
    )
    const camera = new ArrayCamera(cameras as unknown as PerspectiveCamera[])
    // The meshes are instanced, because the material of a user's model with a shader hook expects that.
    const meshes = parts.map((part) =>
      Object.assign(new InstancedMesh(part.geometry.clone(), this.materialFor(part), 1), { frustumCulled: false }),
    )
    const scene = new Scene().add(...meshes)
    try {
      const previous = renderer.getRenderTarget()
      renderer.setRenderTarget(target)
      const compiling = renderer.compileAsync(scene, camera)
      renderer.setRenderTarget(previous)
      await compiling
      const albedo = await this.draw(scene, camera, false, signal)
      return { albedo, surface: await this.draw(scene, camera, true, signal) }
    } finally {
      for (const mesh of meshes) for (const resource of [mesh.geometry, mesh]) resource.dispose()
    }
  }

  dispose(): void {
    this.target.dispose()
    for (const material of this.materials.values()) material.dispose()
  }

  private async draw(scene: Scene, camera: ArrayCamera, isSurface: boolean, signal: AbortSignal): Promise<Uint8Array> {
    const { renderer, target } = this
    const bytes = new Uint8Array(4 * target.width * target.height)
    const isLost = () => renderer.getContext().isContextLost()
    for (;;) {
      signal.throwIfAborted()
      if (!isLost()) {
        for (const material of this.model.userMaterials ?? []) material.update()
        this.bakesSurface.value = isSurface
        renderOffscreen(renderer, scene, camera, target)
        try {
          await renderer.readRenderTargetPixelsAsync(target, 0, 0, target.width, target.height, bytes)
          if (!isLost()) return bytes
        } catch (error) {
          if (!isLost()) throw error
        }
      }
      await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS))
    }
  }

  private materialFor(part: PlantPart): Material {
    const { material: source } = part
    const known = this.materials.get(source)
    if (known) return known
    const user = this.model.userMaterials?.find((each) => each.source === source) as UserMaterial | undefined
    const { doubleSided, isBare = false } = this.options
    const isUnlit = 'isMeshBasicMaterial' in source
    const material = patchMaterial(user?.derive(part) ?? source.clone(), {
      key: `impostor ${user?.programKey()}`,
      onHookError: user?.fail,
      uniforms: {
        ...user?.cover.uniforms,
        bakesSurface: this.bakesSurface,
        bakesWood: new Uniform(part.isLeaves === false),
        bakesBare: new Uniform(isBare),
        bakesVolume: new Uniform(this.model.volumeNormals || isUnlit),
      },
      vertex: { common: vertexGlsl, begin_vertex: 'markBakedVertex();' },
      fragment: {
        // A user's cut-out has its mip levels corrected. Others are read from their finest level, which keeps their gaps.
        common: `${user ? '' : '#define BAKES_SHARPLY'}\n${fragmentGlsl}`,
        ...user?.fragment,
        dithering_fragment: `gl_FragColor = bakedOutput(diffuseColor.rgb, ${isUnlit ? 'vBakedNormal' : 'normal'});`,
      },
    })
    const settings = { blending: NoBlending, transparent: false, depthWrite: true, alphaToCoverage: false }
    Object.assign(material, settings, { clippingPlanes: null })
    if (user) Object.setPrototypeOf(material.defines, source.defines ?? null)
    if (doubleSided !== undefined) material.side = doubleSided ? DoubleSide : FrontSide
    this.materials.set(source, material)
    return material
  }
}
