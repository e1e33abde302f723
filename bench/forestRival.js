import { InstancedMesh2 } from '@three.ez/instanced-mesh'
import * as THREE from 'three'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'

const QUARTER_FROM = 50
const CARDS_FROM = 150
const CARD_TEXELS = 256

/** Keeps every fourth quad. */
function quarterOf(geometry) {
  return geometry.clone().setIndex([...geometry.index.array].filter((_, at) => at % 24 < 6))
}

/** Returns two crossed cards, and a material with the tree's unlit picture. */
function cardsOf(tree, renderer) {
  const { min, max } = new THREE.Box3().setFromObject(tree)
  const radius = Math.max(-min.x, max.x)
  const camera = new THREE.OrthographicCamera(-radius, radius, max.y, 0, -max.y, max.y)
  const target = new THREE.WebGLRenderTarget(CARD_TEXELS, CARD_TEXELS, {
    generateMipmaps: true,
    minFilter: THREE.LinearMipmapLinearFilter,
  })
  const clearAlpha = renderer.getClearAlpha()
  renderer.setRenderTarget(target)
  renderer.setClearAlpha(0)
  renderer.render(new THREE.Scene().add(tree.clone(), new THREE.AmbientLight('white', Math.PI)), camera)
  renderer.setClearAlpha(clearAlpha)
  renderer.setRenderTarget(null)
  const card = new THREE.PlaneGeometry(2 * radius, max.y).translate(0, max.y / 2, 0)
  return [
    mergeGeometries([card, card.clone().rotateY(Math.PI / 2)]),
    new THREE.MeshStandardMaterial({ map: target.texture, alphaTest: 0.3, side: THREE.DoubleSide }),
  ]
}

function instance({ geometry, material }, plants, renderer, farthest) {
  const mesh = new InstancedMesh2(geometry.clone(), material.clone(), { capacity: plants.length, renderer })
  mesh.addLOD(quarterOf(geometry), material.clone(), QUARTER_FROM)
  if (farthest) mesh.addLOD(...farthest, CARDS_FROM)
  mesh.addInstances(plants.length, (object, index) => {
    const { position, yaw, scale } = plants[index]
    object.position.fromArray(position)
    object.quaternion.setFromAxisAngle(THREE.Object3D.DEFAULT_UP, yaw)
    object.scale.setScalar(scale)
  })
  mesh.computeBVH()
  return mesh
}

/** The same trees in `@three.ez/instanced-mesh`, for a camera near the origin. They have no wind and no fade. */
export function createRivalForest(tree, plants, renderer) {
  const [bark, leaves] = tree.children
  const near = plants.filter(({ position: [x, , z] }) => Math.hypot(x, z) < CARDS_FROM)
  return new THREE.Group().add(
    instance(bark, near, renderer),
    instance(leaves, plants, renderer, cardsOf(tree, renderer)),
  )
}
