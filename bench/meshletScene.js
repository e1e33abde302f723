import { InstancedMesh, Matrix4, Mesh, Vector3 } from 'three'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'
import { forestOf, RANGE, treesInRange } from './forestScene.jsx'
import { growTree } from './forestTrees.js'
import { measureFrameTimes } from './frameTimes.js'
import { costOf, lookQuickly } from './rendererScenes.jsx'
import { Stage } from './Stage.jsx'

const HEIGHTS = [1.7, 60]
const TIMED_ROUNDS = 3
/** The pipeline culls by the last frame's depth, and sizes its buffers by counts that it reads back. */
const WARM_UP_FRAMES = 3

/** Adds the trees to a stage as one instanced mesh, which three's own pipeline culls, simplifies and turns into impostors. */
async function addMeshletForest(stage, tree, plants) {
  const { MeshletDrawingPipeline } = await import('three/addons/pipelines/MeshletDrawingPipeline.js')
  const { ImpostorAtlas } = await import('three/addons/utils/ImpostorAtlas.js')
  const geometry = mergeGeometries(
    tree.children.map((part) => part.geometry),
    true,
  )
  const materials = tree.children.map(({ material }) => material.clone())
  const forest = new InstancedMesh(geometry, materials, plants.length)
  plants.forEach(({ position, yaw, scale }, index) => {
    const matrix = new Matrix4().makeRotationY(yaw).scale(new Vector3().setScalar(scale))
    forest.setMatrixAt(index, matrix.setPosition(...position))
  })
  const { gl: renderer, scene, camera } = stage.store.getState()
  renderer.drawingPipeline = new MeshletDrawingPipeline()
  renderer.drawingPipeline.setImpostor(forest, new ImpostorAtlas(new Mesh(geometry, materials)))
  scene.add(forest)
  await renderer.compileAsync(scene, camera)
}

/** Sward's pine forest on WebGPU, beside the same pines in three's `MeshletDrawingPipeline`. Those have no wind. */
export async function measureMeshlets() {
  const pine = await growTree('Pine Medium', 20)
  const own = await Stage.mount({ ...forestOf({ model: pine }, RANGE), renderer: 'webgpu' })
  const rival = await Stage.mount({ ...forestOf(), renderer: 'webgpu' })
  const rows = []
  const screenshots = {}
  for (const height of HEIGHTS) {
    for (const stage of [own, rival]) await lookQuickly(stage, { height, degreesDown: 0 })
    if (height === HEIGHTS[0]) await addMeshletForest(rival, pine, treesInRange(own))
    for (let frame = 0; frame < WARM_UP_FRAMES; frame++) await rival.countFrame()
    const costs = [await costOf(own), await costOf(rival)]
    const row = (name, key) => ({ name, sward: costs[0][key], baseline: costs[1][key] })
    const [sward, baseline] = measureFrameTimes([own, rival], TIMED_ROUNDS, 0)
    rows.push(
      row(`pine from ${height} m up: triangles`, 'triangles'),
      row('  draws', 'draws'),
      row('  MiB', 'mebibytes'),
      { name: '  ms per frame', sward, baseline },
      { name: "  times the pipeline's speed", sward: baseline / sward, digits: 2 },
    )
    screenshots[`${height}-sward`] = costs[0].screenshot
    screenshots[`${height}-three`] = costs[1].screenshot
  }
  return { rows, screenshots }
}
