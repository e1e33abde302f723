import { copyFile, mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { BoxGeometry } from 'three'
import { hasSharedData, sharedDataFolder } from '../../scripts/sharedData.js'
import { encodePng } from '../support/encodePng'

/** Enough pixels to be decoded in a worker. */
const SIDE = 321
const level = (column, row) => Math.round(30_000 + 9000 * Math.sin(column / 45) + 61 * row)

// Samples are [column, row, stored value]. Those of the real files come from their SOURCES.md.
// prettier-ignore
export const [GENERATED_HEIGHTMAP, ...REAL_HEIGHTMAPS] = [
  { file: 'generated.png', side: SIDE, full: 65535, samples: [[0, 0], [160, 160], [35, 250]].map((at) => [...at, level(...at)]) },
  { file: 'grey16-129.png', side: 129, full: 65535, samples: [[0, 0, 50299], [64, 64, 43152], [32, 43, 31246]] },
  { file: 'grey8-1024.png', side: 1024, full: 255, samples: [[512, 512, 131], [256, 341, 82], [768, 896, 34]] },
]

/** A magenta post, 1 m high. */
function postGltf() {
  const { array, count } = new BoxGeometry(0.4, 1, 0.4).translate(0, 0.5, 0).toNonIndexed().attributes.position
  const { byteLength } = array
  return JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorFactor: [1, 0, 1, 1], metallicFactor: 0 } }],
    accessors: [{ bufferView: 0, componentType: 5126, count, type: 'VEC3', min: [-0.2, 0, -0.2], max: [0.2, 1, 0.2] }],
    bufferViews: [{ buffer: 0, byteLength }],
    buffers: [
      { byteLength, uri: `data:application/gltf-buffer;base64,${Buffer.from(array.buffer).toString('base64')}` },
    ],
  })
}

/** Fills an app's folder of public files. */
export async function writeAssets(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true })
  const samples = Array.from({ length: SIDE * SIDE }, (_, i) => level(i % SIDE, Math.floor(i / SIDE)))
  await writeFile(join(folder, GENERATED_HEIGHTMAP.file), encodePng({ width: SIDE, height: SIDE, depth: 16, samples }))
  await writeFile(join(folder, 'post.gltf'), postGltf())
  for (const { file } of hasSharedData ? REAL_HEIGHTMAPS : [])
    await copyFile(join(sharedDataFolder, 'heightmaps', file), join(folder, file))
}
