import {
  HalfFloatType,
  Mesh,
  MeshStandardMaterial,
  OrthographicCamera,
  PlaneGeometry,
  Scene,
  Vector3,
  WebGLRenderTarget,
  type IUniform,
  type Texture,
  type WebGLRenderer,
} from 'three'
import { patchMaterial } from './patchMaterial'
import { renderOffscreen } from './renderOffscreen'

const SIZE = 16

/** Creates a square whose normals cover the whole sphere, in the octahedral layout that `vertexLight.glsl` reads. */
function createUnfoldedSphere(): PlaneGeometry {
  const geometry = new PlaneGeometry(2, 2, SIZE, SIZE)
  const { position, normal } = geometry.attributes
  const direction = new Vector3()
  for (let index = 0; index < position.count; index++) {
    const u = position.getX(index)
    const v = position.getY(index)
    const y = 1 - Math.abs(u) - Math.abs(v)
    direction.set(u - Math.sign(u) * Math.max(-y, 0), y, v - Math.sign(v) * Math.max(-y, 0)).normalize()
    normal.setXYZ(index, direction.x, direction.y, direction.z)
  }
  return geometry
}

/** Bakes the diffuse light of `scene.environment` into a small texture, because three gives a `ShaderMaterial` none. */
export class EnvironmentProbe {
  private readonly target = new WebGLRenderTarget(SIZE, SIZE, { type: HalfFloatType, depthBuffer: false })
  private readonly scene = new Scene()
  private readonly camera = new OrthographicCamera(-1, 1, 1, -1, -1, 1)
  private readonly mesh = new Mesh(
    createUnfoldedSphere(),
    patchMaterial(new MeshStandardMaterial(), {
      key: 'probe',
      uniforms: {},
      vertex: {},
      fragment: {
        dithering_fragment: '#ifdef USE_ENVMAP\ngl_FragColor = vec4(getIBLIrradiance(normal), 1.0);\n#endif',
      },
    }),
  )
  private bakedVersion = -1

  constructor(private readonly uniform: IUniform<Texture | null>) {
    this.scene.add(this.mesh)
  }

  /** Makes the next update bake again. */
  invalidate(): void {
    this.bakedVersion = -1
  }

  update(renderer: WebGLRenderer, { environment, environmentIntensity, environmentRotation }: Scene): void {
    const { scene } = this
    if (!environment) return
    const version = environment.version + environment.pmremVersion
    const isSameLight = scene.environment === environment && scene.environmentIntensity === environmentIntensity
    if (isSameLight && this.bakedVersion === version && scene.environmentRotation.equals(environmentRotation)) return
    this.bakedVersion = version
    scene.environment = environment
    scene.environmentIntensity = environmentIntensity
    scene.environmentRotation.copy(environmentRotation)

    renderOffscreen(renderer, scene, this.camera, this.target)
    this.uniform.value = this.target.texture
  }

  dispose(): void {
    this.target.dispose()
    this.mesh.geometry.dispose()
    this.mesh.material.dispose()
  }
}
