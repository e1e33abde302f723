import {
  Object3D,
  VSMShadowMap,
  WebGLRenderTarget,
  type Group,
  type Material,
  type Mesh,
  type WebGLRenderer,
} from 'three'
import { BackgroundCompiler } from '../glsl/BackgroundCompiler'
import { matchShadowPass, standInFor } from './standIns'

/**
 * The kind of target that a pass draws into. Each needs its own programs, since tone mapping, colour space and
 * alpha-to-coverage differ.
 */
type Output = 'canvas' | 'target' | 'multisampled'

/** Compiles the programs of `WebGLRenderer`, for each kind of target and for shadows. */
export class ShaderCompiler extends BackgroundCompiler {
  /** The kinds of target that the default camera has drawn into. Before its first frame, the canvas is assumed. */
  private readonly outputs = new Set<Output>()
  private readonly targets = new Map<Output, WebGLRenderTarget>()

  constructor(
    private readonly renderer: WebGLRenderer,
    onChange: () => void,
  ) {
    super(onChange)
  }

  noteOutput(): void {
    const target = this.renderer.getRenderTarget()
    const isCanvas = !target || 'isXRRenderTarget' in target
    const output = isCanvas ? 'canvas' : target.samples > 0 ? 'multisampled' : 'target'
    // There is no scene yet if the app renders before the terrain's first frame, while a feature is still loading.
    if (this.outputs.has(output) || this.scene?.overrideMaterial) return
    if (this.outputs.size > 0 || !isCanvas) this.invalidate()
    this.outputs.add(output)
  }

  override dispose(): void {
    super.dispose()
    for (const target of this.targets.values()) target.dispose()
  }

  protected compileStandIns(meshes: readonly Mesh[], standIns: Material[]) {
    const { renderer, scene } = this
    const programs = renderer.info.programs?.length
    const compile = (output: Output, standInOf: (mesh: Mesh) => Mesh<never, Material> | undefined) =>
      this.compilePass(output, () => meshes.flatMap((mesh) => standInOf(mesh) ?? []), standIns)
    const outputs = this.outputs.size > 0 ? [...this.outputs] : (['canvas'] as const)
    const passes = outputs.map((output) => compile(output, (mesh) => this.mainStandIn(mesh)))
    if (renderer.shadowMap.enabled && meshes.some((mesh) => mesh.castShadow && mesh.customDepthMaterial)) {
      // Three draws shadows with no scene, and so with no fog.
      const { fog } = scene
      scene.fog = null
      passes.push(compile('target', (mesh) => this.depthStandIn(mesh)))
      scene.fog = fog
    }
    return { done: Promise.all(passes), isNew: programs !== renderer.info.programs?.length }
  }

  private compilePass(output: Output, createChildren: () => Mesh<never, Material>[], standIns: Material[]) {
    const { renderer } = this
    const previous = renderer.getRenderTarget()
    if (output !== 'canvas' && !this.targets.has(output))
      this.targets.set(
        output,
        new WebGLRenderTarget(1, 1, { samples: output === 'target' ? 0 : 4, depthBuffer: false }),
      )
    const target = this.targets.get(output) ?? null
    if (target !== previous) renderer.setRenderTarget(target)
    try {
      const children = createChildren()
      standIns.push(...children.map(({ material }) => material))
      return renderer.compileAsync(Object.assign(new Object3D(), { children }), this.camera, this.scene)
    } finally {
      if (target !== previous) renderer.setRenderTarget(previous)
    }
  }

  private mainStandIn(mesh: Mesh): Mesh<never, Material> {
    const material = mesh.material as Material
    // Sward's materials adapt to the current target in `onBeforeRender`, so it must run before they are compiled.
    if (this.groups.some(({ materials }) => materials.has(material)))
      material.onBeforeRender(this.renderer, this.scene, this.camera, mesh.geometry, mesh, null as unknown as Group)
    return this.standIn(mesh, material)
  }

  private depthStandIn(mesh: Mesh): Mesh<never, Material> | undefined {
    if (!mesh.castShadow || !mesh.customDepthMaterial) return undefined
    const standIn = this.standIn(mesh, mesh.customDepthMaterial)
    matchShadowPass(standIn.material, mesh.material as Material, this.renderer.shadowMap.type === VSMShadowMap)
    return standIn
  }

  private standIn(mesh: Mesh, material: Material): Mesh<never, Material> {
    return standInFor(mesh, material, this.wantedDefines(material))
  }
}
