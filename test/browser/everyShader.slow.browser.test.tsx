import {
  CloudShadows,
  Daylight,
  Foliage,
  GrassLayer,
  OverdrawView,
  Season,
  StaticShadows,
  Terrain,
  TerrainLayer,
  Trample,
  Water,
} from 'sward'
import {
  BoxGeometry,
  DataTexture,
  Group,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
  ReinhardToneMapping,
  SphereGeometry,
} from 'three'
import { expect, onTestFinished, test, vi } from 'vitest'
import { createRenderer, mountOn } from '../scenes/garden'
import { mountTerrain } from '../support/mountTerrain'
import { skipDraws } from '../support/skipDraws'

const files = import.meta.glob<string>(['../../src/**/*.glsl', '!**/{webgpu,tsl}/**'], {
  query: '?raw',
  import: 'default',
  eager: true,
})

/** The longest statement that three passes on unchanged: it rewrites directives, light counts and unrolled loops. */
function fingerprintOf(glsl: string) {
  const pieces = glsl
    .replace(/\/\/.*|\/\*[^]*?\*\//g, '\n')
    .split(/[;\n]/)
    .map((piece) => piece.trim())
  const unchanged = pieces.filter((piece) => !/#(?!define)|NUM_|UNROLLED|\[ ?i ?\]|\bfor\b/.test(piece))
  return unchanged.reduce((a, b) => (a.length >= b.length ? a : b))
}

/**
 * The fingerprints that are left in some shader after preprocessing. An `#error` goes before each, and the browser's
 * compiler reports those that it reaches, which leaves out any inside a false `#if`.
 */
function compiledAmong(fingerprints: string[], sources: string[]): string[] {
  const gl = new OffscreenCanvas(1, 1).getContext('webgl2')
  const logs = [...new Set(sources)].map((source) => {
    const shader = gl.createShader(source.includes('gl_Position') ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER)
    const mark = (text, piece, index) => text.replaceAll(piece, `\n#error reached_${index}_\n${piece}`)
    gl.shaderSource(shader, fingerprints.reduce(mark, source))
    gl.compileShader(shader)
    return gl.getShaderInfoLog(shader)
  })
  gl.getExtension('WEBGL_lose_context').loseContext()
  return fingerprints.filter((_, index) => logs.some((log) => log.includes(`reached_${index}_`)))
}

test('code inside a false #ifdef does not count as compiled', () => {
  const source =
    'float first;\n#ifdef NEVER\nfloat second;\n#endif\nfloat third;\nvoid main() { gl_Position = vec4(0); }'
  const fingerprints = ['float first', 'float second', 'float third', 'float fourth']
  expect(compiledAmong(fingerprints, [source])).toEqual(['float first', 'float third'])
})

const lights = (
  <>
    <hemisphereLight />
    <directionalLight position={[3, 5, 2]} castShadow shadow-mapSize={[64, 64]} />
    <pointLight position={[0, 2, -3]} castShadow shadow-mapSize={[32, 32]} />
  </>
)
const image = Object.assign(new DataTexture(new Uint8Array(16).fill(200), 2, 2), { needsUpdate: true })
const maps = { map: image, alphaMap: image, normalMap: image }
const box = new Mesh(new BoxGeometry(0.3, 1, 0.3), new MeshStandardMaterial({ ...maps, alphaTest: 0.5 }))
box.geometry.computeTangents()
box.material.onBeforeCompile = (shader) => (shader.vertexShader += '\n// changed')
const cutout = new Mesh(box.geometry, new MeshStandardMaterial({ alphaMap: image, alphaTest: 0.5 }))
/** It has no texture to be read back, so its crown is measured even though nothing is drawn. */
const tree = new Group().add(
  new Mesh(new BoxGeometry(0.4, 6, 0.4).translate(0, 3, 0), new MeshStandardMaterial()),
  new Mesh(new SphereGeometry(4, 8, 6).translate(0, 9, 0), new MeshStandardMaterial({ name: 'leaves' })),
)

const scene = (effects) => (
  <Terrain height={0} size={12}>
    <TerrainLayer map={image} areas={[{ center: [1, -3], radius: 0.5 }]} />
    <GrassLayer density={10} castShadow />
    <GrassLayer density={2} variant="cards" lighting="baked" />
    <GrassLayer density={10} blade="flat" lighting="unlit" tilt={0.5} cardsFrom={4} />
    <Foliage type="fern" density={0.5} population={{ technique: 'grid' }} castShadow />
    <Foliage type="rock" density={0.5} population={{ technique: 'grid' }} />
    <Foliage model={box} density={0.5} />
    <Foliage type="spruce" population={{ technique: 'points', points: [[2, -5]] }} />
    <Foliage name="tree" model={tree} population={{ technique: 'points', points: [[-3, -5]] }} />
    <GrassLayer name="hooked" density={2} variant="cards" emissive="red" shader={{ color: 'color *= along;' }} />
    <Foliage name="cutout" model={cutout} density={0.5} lighting="unlit" />
    <Water areas={[{ center: [-2, -4], radius: 1.5 }]} />
    {effects}
  </Terrain>
)

test('every GLSL file is compiled, with no error', async () => {
  const spy = vi.spyOn(WebGL2RenderingContext.prototype, 'shaderSource')
  onTestFinished(() => spy.mockRestore())
  onTestFinished(skipDraws().restore)
  const effects = [<Trample key="trample" />, <CloudShadows key="clouds" />, <StaticShadows key="static" />]
  const view = await mountTerrain(scene(effects), { size: [48, 27], lights, shadows: 'percentage', antialias: true })
  view.state.gl.toneMapping = ReinhardToneMapping
  await view.settle()
  view.draw(0.1)
  view.state.scene.overrideMaterial = new MeshBasicMaterial()
  await view.settle()
  view.state.scene.overrideMaterial = null
  await view.update(scene([<Daylight key="daylight" shadows={false} />, <Season key="season" />]))
  await view.settle()
  await view.update(
    <Terrain surface={box}>
      <GrassLayer density={10} stripes />
    </Terrain>,
  )
  await view.settle()
  await view.update(scene(<OverdrawView />))
  await view.settle()
  // Ground that one grass covers has a shorter shader.
  await view.update(
    <Terrain key="lawn" height={0}>
      <GrassLayer density={2} fadeDistance={5} />
    </Terrain>,
  )
  await view.settle()
  expect.soft(view.consoleErrors).toEqual([])

  // The overlay has code for logarithmic depth alone, and a user's leaves are lit for each vertex where no shadow falls.
  const logarithmic = await mountOn(
    createRenderer({ logarithmicDepthBuffer: true }),
    <Terrain surface={box}>
      <TerrainLayer color="red" />
      <Foliage model={tree} density={2} />
    </Terrain>,
  )
  await logarithmic.settle()
  expect.soft(logarithmic.consoleErrors).toEqual([])

  const sources = spy.mock.calls.map(([, source]) => source)
  const fingerprints = Object.entries(files).map(([path, glsl]) => [path, fingerprintOf(glsl)])
  const compiled = compiledAmong([...new Set(fingerprints.map(([, piece]) => piece))], sources)
  expect(fingerprints.length).toBeGreaterThan(20)
  expect(fingerprints.filter(([, piece]) => !compiled.includes(piece))).toEqual([])
})
