import { Box3, Mesh, Scene, type Object3D } from 'three'
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js'
import * as textureUtils from 'three/addons/utils/WebGLTextureUtils.js'
import { memoize } from '../../../core/memoize'
import { countPlants } from '../../../core/planting/countPlants'
import { overlaps, type Region } from '../../../core/region'
import { placedMeshes } from '../../../engine/scene/meshes'
import { resolveObject } from '../../../engine/scene/ObjectOrRef'
import type { TerrainAccess } from '../../TerrainAccess'
import { withDrawableMaps } from './drawableMaps'
import { groundMeshes } from './groundMeshes'
import { plantMeshes } from './plantMeshes'

const MAX_PLANTS = 1_000_000

/** Returns the meshes of the user's own ground that reach the region, whole and in their own materials. */
function surfaceMeshes(surface: Object3D, root: Object3D, region: Region): Mesh[] {
  return placedMeshes(surface, root.matrixWorld.clone().invert()).flatMap(({ mesh, matrix }) => {
    const copy = Object.assign(new Mesh(mesh.geometry, mesh.material), { name: mesh.name })
    copy.applyMatrix4(matrix)
    const { min, max } = new Box3().setFromObject(copy)
    return overlaps({ minX: min.x, minZ: min.z, maxX: max.x, maxZ: max.z }, region) ? [copy] : []
  })
}

/**
 * Writes a region of the ground's space as binary glTF: the ground, the water, and each `<Foliage>` as instances of its
 * finest mesh. `caveat` names what the file cannot hold.
 */
export async function exportGltf(
  terrain: TerrainAccess,
  region: Region,
): Promise<{ bytes: Uint8Array; caveat?: string }> {
  await terrain.handle.settled()
  const world = terrain.current().world!
  const { foliage, palette } = terrain.looks()
  const names = foliage.map(({ tree }) => tree.name)
  const total = countPlants(world, { region }).reduce(
    (sum, { name, count }) => sum + (names.includes(name) ? count : 0),
    0,
  )
  if (total > MAX_PLANTS) throw new Error(`the region has ${total} plants; the limit is a million. Make it smaller.`)

  const surface = resolveObject(terrain.input().options.surface)
  const scene = new Scene()
  for (const mesh of surface ? surfaceMeshes(surface, terrain.root, region) : groundMeshes(world, palette, region))
    scene.add(mesh)
  for (const layer of foliage) for (const mesh of plantMeshes(world, layer, region)) scene.add(mesh)
  if (scene.children.length === 0) throw new Error('there is no ground in the region. Move the camera over it.')
  // Meshes that share a material still do so in the file.
  const drawable = memoize(withDrawableMaps)
  for (const mesh of scene.children as Mesh[])
    mesh.material = Array.isArray(mesh.material) ? mesh.material.map((each) => drawable(each)) : drawable(mesh.material)

  // None of these objects is ever drawn, so they hold nothing on the GPU.
  const file = await new GLTFExporter().setTextureUtils(textureUtils).parseAsync(scene, { binary: true })
  const others = world.plan.plants.map(({ name }) => name).filter((name) => !names.includes(name))
  return {
    bytes: new Uint8Array(file as ArrayBuffer),
    caveat: others.length > 0 ? `Grass and <Scatter> have no meshes in the file: ${others.join(', ')}.` : undefined,
  }
}
