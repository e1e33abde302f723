import { CloudShadows, Foliage, GrassLayer, OverdrawView, StaticShadows, Terrain, Trample } from 'sward'
import { BoxGeometry, Mesh, MeshStandardMaterial } from 'three'
import { expect, onTestFinished, test, vi } from 'vitest'
import { mountTerrain } from '../support/mountTerrain'

const files = import.meta.glob<string>('../../src/**/*.glsl', { query: '?raw', import: 'default', eager: true })

/** The longest piece that three passes on unchanged: it rewrites directives, light counts and unrolled loops. */
function fingerprintOf(glsl: string) {
  const pieces = glsl.split(/[;\n]/).filter((piece) => !/#include|#pragma|NUM_|UNROLLED|\[ ?i ?\]|\bfor\b/.test(piece))
  return pieces.reduce((a, b) => (a.length >= b.length ? a : b))
}

const lights = (
  <>
    <hemisphereLight />
    <directionalLight position={[3, 5, 2]} castShadow shadow-mapSize={[64, 64]} />
    <pointLight position={[0, 2, -3]} castShadow shadow-mapSize={[32, 32]} />
  </>
)
const box = new Mesh(new BoxGeometry(0.3, 1, 0.3), new MeshStandardMaterial())

const scene = (effects) => (
  <Terrain height={0} size={12}>
    <GrassLayer density={10} castShadow />
    <GrassLayer density={2} variant="cards" lighting="baked" />
    <GrassLayer density={10} blade="flat" lighting="unlit" />
    <Foliage type="fern" density={0.5} population={{ technique: 'grid' }} castShadow />
    <Foliage type="rock" density={0.5} population={{ technique: 'grid' }} />
    <Foliage model={box} density={0.5} />
    {effects}
  </Terrain>
)

test('every GLSL file is compiled, with no error', async () => {
  const spy = vi.spyOn(WebGL2RenderingContext.prototype, 'shaderSource')
  onTestFinished(() => spy.mockRestore())
  const effects = [<Trample key="trample" />, <CloudShadows key="clouds" />, <StaticShadows key="static" />]
  const view = await mountTerrain(scene(effects), { size: [48, 27], lights, shadows: 'percentage' })
  await view.settle()
  view.draw(0.1)
  await view.update(scene(<OverdrawView />))
  await view.settle()

  expect(view.consoleErrors).toEqual([])
  const compiled = spy.mock.calls.map(([, source]) => source).join('\n')
  expect(Object.keys(files).filter((path) => !compiled.includes(fingerprintOf(files[path])))).toEqual([])
})
