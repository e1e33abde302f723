import {
  ArrayCamera,
  DoubleSide,
  FrontSide,
  InstancedMesh,
  Matrix3,
  NoBlending,
  Scene,
  Uniform,
  Vector4,
  WebGLRenderTarget,
  type Material,
  type MeshStandardMaterial,
  type PerspectiveCamera,
} from 'three'
import type { GlslBackend } from '../../../../backends/glsl/GlslBackend'
import type { PlantPart } from '../../../../species/PlantModel'
import { frameCamera, FRAMES, type Outline } from '../../far/frames'
import type { BakedStrip } from '../../far/ImpostorAtlas'
import type { BakeOptions, ImpostorBaker } from '../../far/ImpostorBackend'
import type { FoliageModel } from '../../FoliageMaterials'
import { measureCutouts } from '../measureCutouts'
import type { UserMaterial } from '../UserMaterial'
import fragmentGlsl from './bake.frag.glsl?raw'
import vertexGlsl from './bake.vert.glsl?raw'

/** Draws all the frames of a variant side by side, with the model's own materials, and reads them back. */
export class StripBaker implements ImpostorBaker {
  private readonly target: WebGLRenderTarget
  private readonly materials = new Map<Material, Material>()
  private readonly bakesSurface = new Uniform(false)

  constructor(
    private readonly backend: GlslBackend,
    private readonly model: FoliageModel,
    private readonly frameWidth: number,
    frameHeight: number,
    private readonly options: BakeOptions,
  ) {
    this.target = new WebGLRenderTarget(frameWidth * FRAMES.length, frameHeight, { samples: 4 })
  }

  async bake(parts: PlantPart[], outline: Outline, signal: AbortSignal): Promise<BakedStrip> {
    const { target, frameWidth } = this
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
      await measureCutouts(this.model.userMaterials)
      const picture = { object: scene, camera, target, signal }
      this.bakesSurface.value = false
      const albedo = await this.backend.readPicture(picture)
      this.bakesSurface.value = true
      return { albedo, surface: await this.backend.readPicture(picture) }
    } finally {
      for (const mesh of meshes) for (const resource of [mesh.geometry, mesh]) resource.dispose()
    }
  }

  dispose(): void {
    this.target.dispose()
    for (const material of this.materials.values()) material.dispose()
  }

  private materialFor(part: PlantPart): Material {
    const { material: source } = part
    const known = this.materials.get(source)
    if (known) return known
    const user = this.model.userMaterials?.find((each) => each.source === source) as UserMaterial | undefined
    const { doubleSided, isBare = false } = this.options
    const isUnlit = 'isMeshBasicMaterial' in source
    // A user's cut-out has its mip levels corrected. Others are read from their finest level, which keeps their gaps.
    const sharpMap = user ? null : (source as MeshStandardMaterial).map
    sharpMap?.updateMatrix()
    const material = this.backend.patch(user?.derive(part) ?? Object.assign(source.clone(), { map: null }), {
      key: `impostor ${user?.programKey()} ${Boolean(sharpMap)}`,
      onHookError: user?.fail,
      uniforms: {
        ...user?.cover.uniforms,
        sharpMap: new Uniform(sharpMap),
        sharpMapTransform: new Uniform(sharpMap?.matrix ?? new Matrix3()),
        bakesSurface: this.bakesSurface,
        bakesWood: new Uniform(part.isLeaves === false),
        bakesBare: new Uniform(isBare),
        bakesVolume: new Uniform(this.model.volumeNormals || isUnlit),
      },
      vertex: { common: vertexGlsl, begin_vertex: 'markBakedVertex();' },
      fragment: {
        common: fragmentGlsl,
        color_fragment: sharpMap ? 'diffuseColor *= sharpTexel();' : '',
        ...user?.fragment,
        dithering_fragment: `gl_FragColor = bakedOutput(diffuseColor.rgb, ${isUnlit ? 'vBakedNormal' : 'normal'});`,
      },
    })
    const settings = { blending: NoBlending, transparent: false, depthWrite: true, alphaToCoverage: false }
    Object.assign(material, settings, { clippingPlanes: null, outputNode: null, mrtNode: null })
    if (user) Object.setPrototypeOf(material.defines, source.defines ?? null)
    if (doubleSided !== undefined) material.side = doubleSided ? DoubleSide : FrontSide
    this.materials.set(source, material)
    return material
  }
}
