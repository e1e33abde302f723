import {
  Color,
  DoubleSide,
  LessDepth,
  Matrix4,
  MeshStandardMaterial,
  Uniform,
  UVMapping,
  Vector2,
  Vector3,
  Vector4,
  type Camera,
  type Object3D,
  type Texture,
} from 'three'
import { beforeDraw } from '../../../backends/glsl/beforeDraw'
import shadeGlsl from '../../../backends/glsl/chunks/shade.glsl?raw'
import { glslOf } from '../../../backends/glsl/GlslBackend'
import type { Mirror } from '../../../backends/glsl/Mirror'
import { MATTE_LIGHT } from '../../../backends/glsl/Patch'
import { ENVIRONMENT_INCLUDE } from '../../../backends/glsl/SharedShaders'
import { webglOf } from '../../../backends/webgl/WebGLBackend'
import { WebGLMirror } from '../../../backends/webgl/WebGLMirror'
import type { RenderContext } from '../../../engine/RenderContext'
import { createRippleTexture, RIPPLE_BYTES } from '../rippleTexture'
import type { WaterMaps, WaterMaterial } from '../WaterMaterial'
import landGlsl from './landReflection.glsl?raw'
import ripplesGlsl from './ripples.glsl?raw'
import fragmentGlsl from './water.frag.glsl?raw'
import vertexGlsl from './water.vert.glsl?raw'

/**
 * Each reading of the ripple texture: the metres of one repeat, the radians by which it is turned, its speed as a share
 * of the wind's, and the radians by which it drifts off the wind's direction. `ripples.glsl` says what each is for.
 */
const LAYERS = [
  { size: 2.9, turn: 0.3, speed: 0.05, veer: 0.5 },
  { size: 8.3, turn: 1.5, speed: 0.09, veer: -0.45 },
  { size: 31, turn: 2.3, speed: 0.2, veer: 0.2 },
  { size: 137, turn: 4.1, speed: 0.4, veer: -0.15 },
  { size: 830, turn: 5.5, speed: 0.25, veer: 0 },
  { size: 4.7, turn: 0.9, speed: 0, veer: 0 },
]
/** Seconds for which a river carries its ripples before they start again. */
const FLOW_PERIOD = 1.4

/** The water in GLSL, as an extension of three's standard material, from which it takes lights, shadows and fog. */
export class WaterShader implements WaterMaterial {
  readonly material = new MeshStandardMaterial({
    name: 'Sward water',
    transparent: true,
    side: DoubleSide,
    forceSinglePass: true,
    // The first triangle to reach a pixel keeps it, so that no water is blended twice.
    depthFunc: LessDepth,
  })
  mirrorLevel: number | undefined = undefined
  isMirroring = false
  private mirror: Mirror | undefined
  private readonly planeToWorld = new Matrix4()
  private readonly uniforms = {
    rippleMap: new Uniform(createRippleTexture()),
    rippleLayers: new Uniform(LAYERS.map(() => new Vector4())),
    flowClock: new Uniform(new Vector2(0, FLOW_PERIOD)),
    backgroundSky: new Uniform(new Vector4()),
    landOrigin: new Uniform(new Vector3()),
    mirrorMap: new Uniform<Texture | null>(null),
    mirrorMatrix: new Uniform(new Matrix4()),
    mirrorPlane: new Uniform(new Vector3()),
  }

  constructor(
    private readonly context: RenderContext,
    private readonly maps: WaterMaps,
  ) {
    this.material.onBeforeRender = (_renderer, _scene, camera) => beforeDraw(context, camera)
    glslOf(context).patch(this.material, {
      key: 'water',
      shared: glslOf(context).shaders,
      uniforms: { ...this.uniforms, depthMaps: maps.depths.uniform, landMap: new Uniform(maps.land.texture) },
      vertex: {
        common: vertexGlsl,
        beginnormal_vertex: 'objectNormal = vec3(0.0, 1.0, 0.0);',
        begin_vertex: 'passWater(transformed);',
        project_vertex: 'placeInDepth(gl_Position);',
      },
      fragment: {
        common: [ENVIRONMENT_INCLUDE, shadeGlsl].join('\n'),
        lights_physical_pars_fragment: [MATTE_LIGHT, ripplesGlsl, landGlsl, fragmentGlsl].join('\n'),
        color_fragment: 'findWater();',
        'before opaque_fragment': 'shadeWater(reflectedLight, outgoingLight, diffuseColor.a);',
      },
    })
  }

  get bytes(): number {
    const { width = 0, height = 0 } = this.mirror?.target ?? {}
    // A pixel of the mirror has four half floats and a depth.
    return RIPPLE_BYTES + 12 * width * height
  }

  update(): void {
    const { uniforms, material } = this
    const { environment, scene } = this.context
    const { anchor, wind } = environment
    for (let index = 0; index < LAYERS.length; index++) {
      const { size, turn, speed, veer } = LAYERS[index]
      // The anchor and the drift grow without bound, so they are wrapped here, in double precision.
      const x = anchor.x - speed * (wind.travel.x * Math.cos(veer) - wind.travel.y * Math.sin(veer))
      const z = anchor.z - speed * (wind.travel.x * Math.sin(veer) + wind.travel.y * Math.cos(veer))
      const layer = uniforms.rippleLayers.value[index]
      layer.x = Math.cos(turn) / size
      layer.y = Math.sin(turn) / size
      layer.z = (layer.x * x - layer.y * z) % 1
      layer.w = (layer.y * x + layer.x * z) % 1
    }
    uniforms.flowClock.value.x = ((wind.props.time ?? wind.seconds) / FLOW_PERIOD) % 1
    uniforms.landOrigin.value.subVectors(this.maps.land.origin, anchor)

    const { background, fog } = scene
    const color = background instanceof Color ? background : fog?.color
    if (color) uniforms.backgroundSky.value.set(color.r, color.g, color.b, 1)
    else uniforms.backgroundSky.value.w = 0
    // Three reflects only the environment by itself. A sky that is only the background should show in the water too.
    const isSky = background && 'mapping' in background && background.mapping !== UVMapping && !scene.environment
    material.envMap = isSky ? background : null
    material.envMapIntensity = scene.backgroundIntensity
    if (isSky && !material.envMapRotation.equals(scene.backgroundRotation))
      material.envMapRotation.copy(scene.backgroundRotation)
    if (this.mirrorLevel === undefined) this.dropMirror()
  }

  drawMirror(mesh: Object3D, camera: Camera): void {
    const { context, uniforms, mirrorLevel } = this
    const isMirrored = mirrorLevel !== undefined && camera === context.views.main.camera
    if (isMirrored) {
      const mirror = (this.mirror ??= glslOf(context).createMirror?.() ?? new WebGLMirror(webglOf(context).renderer))
      this.planeToWorld
        .makeRotationX(-Math.PI / 2)
        .setPosition(0, mirrorLevel, 0)
        .premultiply(mesh.matrixWorld)
      this.isMirroring = true
      try {
        mirror.draw(context.scene, camera, this.planeToWorld)
      } finally {
        this.isMirroring = false
      }
      uniforms.mirrorMap.value = mirror.target.texture
      uniforms.mirrorMatrix.value = mirror.textureMatrix
      uniforms.mirrorPlane.value.set(mirrorLevel, 1, mirror.rowDirection)
    }
    uniforms.mirrorPlane.value.y = Number(isMirrored)
  }

  dispose(): void {
    this.dropMirror()
    this.material.dispose()
    this.uniforms.rippleMap.value.dispose()
  }

  private dropMirror(): void {
    this.mirror?.dispose()
    this.mirror = undefined
    this.uniforms.mirrorMap.value = null
  }
}
