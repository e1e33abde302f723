import { Clearing, Foliage, GrassLayer, Scatter, Terrain, TerrainLayer, useTerrain, Wind } from 'sward'
import { TerrainControls } from 'sward/editor'
import { BatchedMesh, Group, Mesh, PlaneGeometry } from 'three'
import { expect, test, vi } from 'vitest'
import { encodePng } from '../support/encodePng'
import { mountTerrain } from '../support/mountTerrain'
import { post } from './keys'

const png = encodePng({ width: 8, height: 8, samples: Array.from({ length: 64 }, (_, index) => index * 3) })
const notAFile = URL.createObjectURL(new Blob(['<!doctype html><title>Home</title>']))
const plane = () => new Mesh(new PlaneGeometry(4, 4).rotateX(-Math.PI / 2))
const inside = (child, props = { height: 0 }) => (
  <Terrain size={props.surface ? undefined : 8} workers={0} {...props}>
    {child}
  </Terrain>
)
const HookUser = () => void useTerrain()
const fail = () => {
  throw new Error('my own fault')
}

test.for([
  ['a NaN size', <Terrain size={NaN} />, /size/],
  ['a negative size', <Terrain size={-5} />, /size/],
  ['two grounds', <Terrain height={0} hills={{}} />, /hills.*height|height.*hills/],
  ['an absurd worker count', <Terrain workers={1e6} />, /workers/],
  ['a viewBias out of range', <Terrain viewBias={2} />, /viewBias/],
  ['a material that is JSX', <Terrain material={<meshBasicMaterial />} />, /material/],
  ['a height function that gives NaN', <Terrain height={() => NaN} />, /height.*NaN/],
  ['a height function that throws', <Terrain height={fail} />, /my own fault/],
  ['a missing heightmap', <Terrain heightmap="/shared/absent.png" />, /absent\.png.*404/],
  ['a heightmap that is a web page', <Terrain heightmap={notAFile} />, /HTML|web page/i],
  ['a heightmap that is cut short', <Terrain heightmap={png.slice(0, 60)} />, /heightmap.*(short|trunc|damaged|ends)/i],
  ['too few samples', <Terrain heightmap={{ data: [1, 2, 3], width: 2, height: 2 }} />, /heightmap.*3 values/],
  [
    'a bad field in layers',
    <Terrain layers={[{ plants: [{ type: 'fern', density: -1 }] }]} />,
    /layers.*0.*plants.*0.*density/,
  ],
  ['a NaN density', inside(<GrassLayer density={NaN} />), /GrassLayer.*density/],
  ['an absurd density', inside(<GrassLayer density={1e9} />), /density/],
  ['a negative fade distance', inside(<Foliage type="fern" fadeDistance={-1} />), /fadeDistance/],
  ['a misspelt prop', inside(<GrassLayer denisty={5} />), /denisty/],
  ['an unknown colour', inside(<GrassLayer color="greeen" />), /greeen/],
  ['an unknown type', inside(<Foliage type="triffid" />), /triffid.*fern/],
  ['foliage with nothing to draw', inside(<Foliage />), /type.*src.*model/],
  ['a type and a model', inside(<Foliage type="fern" model={post()} />), /type.*model/],
  ['a model with no mesh', inside(<Foliage model={new Group()} />), /mesh/],
  ['an unknown variant node', inside(<Foliage model={post()} variants={['Tall']} />), /Tall/],
  ['a missing glTF', inside(<Foliage name="daisy" src="/shared/absent.glb" />), /Sward.*absent\.glb.*404/s],
  ['a glTF that is a web page', inside(<Foliage src={notAFile} />), /Sward.*blob:.*glTF/s],
  ['a population that gives NaN', inside(<GrassLayer population={() => NaN} />), /population.*NaN/],
  ['a repeated name', inside([1, 2].map((key) => <GrassLayer key={key} name="lawn" />)), /two plants.*lawn/],
  ['a NaN wind', inside(<Wind strength={NaN} />), /Wind.*strength/],
  ['two winds', inside([1, 2].map((key) => <Wind key={key} />)), /2 <Wind>/],
  [
    'a path of negative width',
    inside(
      <TerrainLayer
        areas={[
          {
            path: [
              [0, 0],
              [1, 1],
            ],
            width: -1,
          },
        ]}
      />,
    ),
    /width/,
  ],
  ['a missing map', inside(<TerrainLayer map="/shared/absent.jpg" />), /absent\.jpg/],
  ['a missing mask', inside(<GrassLayer mask="/shared/absent.png" />), /absent\.png/],
  ['a negative margin', inside(<Clearing margin={-1} />), /Clearing.*margin/],
  [
    'a Clearing with a mesh at NaN',
    inside(
      <Clearing>
        <primitive object={plane()} position-x={NaN} />
      </Clearing>,
    ),
    /<Clearing>.*NaN/,
  ],
  ['Scatter with no function', inside(<Scatter />), /Scatter.*function/],
  [
    'Scatter of millions',
    <Terrain>
      <Scatter density={1000}>{() => null}</Scatter>
    </Terrain>,
    /Scatter.*million/,
  ],
  ['a surface that is no object', <Terrain surface="island" />, /surface/],
  ['an empty surface', <Terrain surface={new Group()} />, /surface.*mesh/],
  ['a BatchedMesh in a surface', <Terrain surface={plane().add(new BatchedMesh(1, 3))} />, /BatchedMesh.*surface/],
  ['a surface at NaN', <Terrain surface={plane().translateX(NaN)} />, /surface.*NaN/],
  [
    'a mask on an absent attribute',
    inside(<GrassLayer mask={{ attribute: 'color' }} />, { surface: plane() }),
    /attribute "color"/,
  ],
  ...[GrassLayer, Foliage, TerrainLayer, Wind, Clearing, Scatter, TerrainControls].map((Child) => [
    `${Child.name} outside a terrain`,
    () => <Child />,
    new RegExp(`<${Child.name}> is outside <Terrain>`),
  ]),
  ['useTerrain outside a terrain', () => <HookUser />, /useTerrain\(\) is outside/],
])('%s reaches the error boundary', async ([, content, message]) => {
  const view = await mountTerrain(content, { frameloop: 'always', size: [8, 8], lights: null })
  expect((await view.failure()).message).toMatch(message)
})

test('an error while streaming also calls onError and rejects settled()', async () => {
  const onError = vi.fn()
  const view = await mountTerrain(<Terrain height={(x) => (x > 40 ? NaN : 0)} onError={onError} />)
  await expect(view.terrain.settled()).rejects.toThrow(/NaN/)
  expect(onError).toHaveBeenCalledExactlyOnceWith(await view.failure())
})

test('a glTF that fails also calls onError and rejects settled()', async () => {
  const onError = vi.fn()
  const view = await mountTerrain(inside(<Foliage src="/shared/gone.glb" />, { height: 0, onError }))
  await expect(view.terrain.settled()).rejects.toThrow(/gone\.glb/)
  expect(onError).toHaveBeenCalledExactlyOnceWith(await view.failure())
})
