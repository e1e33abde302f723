import { createPortal, useFrame, useThree } from '@react-three/fiber'
import { useEffect, useState } from 'react'
import {
  BoxGeometry,
  DataTexture,
  Group,
  Mesh,
  MeshStandardMaterial,
  PlaneGeometry,
  RepeatWrapping,
  SphereGeometry,
} from 'three'
import { CSM } from 'three/examples/jsm/csm/CSM.js'

// Each scene's `render` gets one of the package's entries, and asks `has` whether to show each of its features.
// Shaders take most of the time, so a new feature belongs in one of these scenes, where it has a place of its own.

const at = (...points) => ({ technique: 'points', points })
const patch = (x, z, radius = 1) => [{ center: [x, z], radius, feather: 0.1 }]

const checks = Object.assign(new DataTexture(new Uint8Array([255, 40, 40, 255, 250, 250, 250, 255]), 2, 1), {
  wrapS: RepeatWrapping,
  wrapT: RepeatWrapping,
  needsUpdate: true,
})
const post = new Mesh(new BoxGeometry(0.5, 1.2, 0.5).translate(0, 0.6, 0), new MeshStandardMaterial({ map: checks }))
const tree = new Group().add(
  new Mesh(new BoxGeometry(0.5, 6, 0.5).translate(0, 3, 0), new MeshStandardMaterial({ color: 'peru' })),
  new Mesh(new SphereGeometry(3, 8, 6).translate(0, 8, 0), new MeshStandardMaterial({ name: 'leaves', color: 'red' })),
)

const [RED, PLAIN] = [{ value: 2 }, { value: 0 }]

const meadow = {
  name: 'a meadow under plain lights',
  renderers: ['webgpu', 'fallback'],
  options: { eye: [0.13, 4.5, 5.37], target: [0.13, 0, -1.5], shadows: 'percentage' },
  render: (S, has) => (
    <S.Terrain hills={{ height: 1, scale: 20 }} size={24} drawGround={has('ground')}>
      <hemisphereLight args={['white', '#555', 1]} />
      <directionalLight
        position={[-12, 10, 4]}
        intensity={3}
        castShadow
        shadow-intensity={has('shadows') ? 1 : 0}
        shadow-bias={-0.002}
      >
        <orthographicCamera attach="shadow-camera" args={[-10, 10, 10, -10, 1, 40]} />
      </directionalLight>
      <S.Wind time={1} strength={has('wind') ? 1 : 0} />
      {has('blades') && <S.GrassLayer name="blades" height={0.6} areas={patch(-2.5, 0, 2.2)} castShadow />}
      {has('cards') && <S.GrassLayer name="cards" variant="cards" lighting="baked" areas={patch(3.5, 0.5)} />}
      <S.GrassLayer
        name="hooked"
        blade="flat"
        lighting="unlit"
        areas={patch(3, -3, 1.5)}
        emissive={has('emissive') ? 'blue' : 'black'}
        shader={{ uniforms: { redness: has('shader hooks') ? RED : PLAIN }, color: 'color.r += redness * along;' }}
      />
      {has('ferns') && <S.Foliage type="fern" population={at([0.8, 1.8], [1.6, 1.5])} castShadow />}
      {has('rocks') && <S.Foliage type="rock" population={at([-1, -4], [-2.5, -4.5])} scale={1.5} castShadow />}
      {has("a user's model") && <S.Foliage name="post" model={post} population={at([0.6, -2])} castShadow />}
      {has('a coloured layer') && <S.TerrainLayer name="colour" color="#2040c0" areas={patch(6, -3, 1.5)} />}
      {has('a textured layer') && <S.TerrainLayer name="map" map={checks} mapSize={2} areas={patch(1.3, 0)} />}
      {has('a preset layer') && <S.TerrainLayer name="sand" preset="sand" areas={patch(-6, -5, 2)} />}
      <group position={[-1.6, 0, 1]}>
        <S.Trample radius={1} strength={has('trampling') ? 1 : 0} recovery={0.1} />
      </group>
      {has('a clearing') && (
        <S.Clearing margin={0.5}>
          <mesh position={[-3.8, 0, 0]}>
            <boxGeometry args={[0.6, 0.2, 0.6]} />
            <meshBasicMaterial />
          </mesh>
        </S.Clearing>
      )}
    </S.Terrain>
  ),
}

/** What is slow to build again is not unmounted, but moved to this z, behind the camera. */
const BEHIND = 150
const COPSE = [
  [-12, -8],
  [-20, -14],
]
const WOOD = Array.from({ length: 80 }, (_, index) => [-10 + 1.3 * index, -140 - 25 * (index % 4)])

const valley = {
  name: 'woods and a lake in daylight',
  renderers: ['webgpu'],
  options: { eye: [0.13, 12, 20.37], target: [0.13, 4, -30], far: 400 },
  render: (S, has) => (
    <S.Terrain hills={{ height: 3, scale: 80 }} quality="low">
      <S.Daylight
        hour={16}
        cloudiness={0.5}
        sky={has('the sky')}
        haze={has('haze') ? 0.7 : 0.2}
        shadowDistance={has("daylight's shadows") ? 60 : 5}
      />
      <S.Season month={has('autumn') ? 10.5 : 7} />
      <S.Wind time={1} />
      <S.TerrainLayer color="#c8c0a0" hides={false} />
      <S.Foliage
        type="birch"
        population={at(...(has('near trees') ? COPSE : []), ...(has('impostors') ? WOOD : []))}
        fadeDistance={400}
      />
      <S.Foliage
        model={tree}
        population={at([22, has("a user's trees") ? -20 : BEHIND], [-30, -150], [-45, -170])}
        fadeDistance={400}
      />
      <S.Water areas={[{ center: [5, has('water') ? -12 : BEHIND], radius: 9 }]} />
    </S.Terrain>
  ),
}

const wall = new Mesh(new BoxGeometry(0.3, 2.5, 4), new MeshStandardMaterial({ color: 'tan' })).translateX(-3)
const lawn = new Mesh(new PlaneGeometry(9, 7).rotateX(-Math.PI / 2), new MeshStandardMaterial({ color: '#654' }))
lawn.name = 'lawn'

const garden = {
  name: "a lawn on a user's mesh, with antialiasing",
  renderers: ['webgpu'],
  options: { eye: [0.13, 4, 5.37], target: [0.13, 0, 0], antialias: true },
  render: (S, has) => (
    <S.Terrain surface={lawn} tintSurface={has('the tint on a surface')}>
      <primitive object={lawn} />
      <primitive object={wall} />
      <hemisphereLight intensity={0.7} />
      <directionalLight position={[-10, 7, 2]} intensity={4} />
      <S.Wind time={1} />
      {has('grass on a surface') && (
        <S.GrassLayer
          preset="lawn"
          density={60}
          width={0.04}
          height={0.12}
          lighting="baked"
          stripes={{ strength: has('stripes') ? 2 : 0 }}
        />
      )}
      {has('a layer on a surface') && <S.TerrainLayer color="#c03030" areas={patch(2, 1)} />}
      <S.StaticShadows occluders={has('static shadows') ? [wall] : []} />
      <S.CloudShadows size={8} coverage={0.5} strength={has('cloud shadows') ? 0.6 : 0} />
    </S.Terrain>
  ),
}

function Cascades({ S, intensity }) {
  const { camera, scene: parent } = useThree()
  const [csm, setCsm] = useState()
  useEffect(() => {
    const created = new CSM({ camera, parent, cascades: 2, maxFar: 30, shadowMapSize: 512, shadowBias: -0.0002 })
    setCsm(created)
    return () => (created.remove(), created.dispose())
  }, [camera, parent])
  useFrame(() => {
    for (const { shadow } of csm?.lights ?? []) Object.assign(shadow, { intensity })
    csm?.update()
  })
  return <S.CascadedShadows csm={csm} />
}

function SceneFog({ near }) {
  return createPortal(<fog attach="fog" color="#88a" near={near} far={near + 32} />, useThree().scene)
}

const winter = {
  name: 'snow under cascaded shadows and fog',
  renderers: ['webgpu'],
  options: { eye: [0.13, 3, 5.37], target: [0.13, 0, -3], shadows: 'percentage' },
  render: (S, has) => (
    <S.Terrain height={0} size={60}>
      <SceneFog near={has('fog') ? 8 : 1000} />
      <hemisphereLight intensity={0.5} />
      <S.Wind time={1} />
      <S.Season snow={has('snow') ? 0.6 : 0} />
      <S.Foliage model={post} density={0.15} castShadow />
      <Cascades S={S} intensity={has('cascaded shadows') ? 1 : 0} />
    </S.Terrain>
  ),
}

const overdraw = {
  name: 'the overdraw view',
  renderers: ['webgpu'],
  options: { eye: [0.13, 2, 3.37], target: [0.13, 0, 0], background: 'black' },
  render: (S, has) => (
    <S.Terrain height={0} size={4}>
      <S.Wind time={1} />
      <S.GrassLayer variant="cards" density={3} />
      <S.OverdrawView step={has('overdraw') ? 24 : 1} />
    </S.Terrain>
  ),
}

export const featureScenes = [meadow, valley, garden, winter, overdraw]
