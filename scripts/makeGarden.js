// Writes public/garden.glb, the site of the garden story: node scripts/makeGarden.js
import { writeFileSync } from 'node:fs'
import {
  BoxGeometry,
  BufferAttribute,
  CircleGeometry,
  CylinderGeometry,
  Group,
  LatheGeometry,
  MathUtils,
  Mesh,
  MeshStandardMaterial,
  PlaneGeometry,
  RingGeometry,
  Shape,
  ShapeGeometry,
  SphereGeometry,
  Vector2,
} from 'three'
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js'
import { ImprovedNoise } from 'three/addons/math/ImprovedNoise.js'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'

/** Each of these lies on the one before it, as in a model that is drawn quickly: nothing is cut out of the lawn. */
const LEVELS = { meadow: -0.08, lawn: 0, path: 0.03, beds: 0.05 }
const PATH_HALF_WIDTH = 1.1
/** The path rings a round bed at the origin. */
const RING = { inner: 2.8, outer: 4.6 }
const TERRACE = { front: 15, back: 24, halfWidth: 15, height: 0.9 }
const PATH_END = -130

const perlin = new ImprovedNoise()
const random = () => MathUtils.seededRandom()
MathUtils.seededRandom(7)
const laidFlat = (geometry, y) => geometry.rotateX(-Math.PI / 2).translate(0, y, 0)
const bothSides = (create) => [-1, 1].flatMap(create)

function box([left, right], [bottom, top], [far, near]) {
  const geometry = new BoxGeometry(Math.abs(right - left), top - bottom, near - far)
  return geometry.translate((left + right) / 2, (bottom + top) / 2, (far + near) / 2)
}

/** Gives a stone a shade of its own. */
function weathered(geometry, shade = 0.8 + 0.2 * random()) {
  const color = [1, 0.97 + 0.03 * random(), 0.92 + 0.08 * random()].map((part) => 255 * shade * part)
  const colors = Uint8Array.from({ length: geometry.attributes.position.count * 3 }, (_, at) => color[at % 3])
  return geometry.setAttribute('color', new BufferAttribute(colors, 3, true))
}

/** Parkland that is level around the garden and the avenue, and rolls up to low hills. */
function meadow() {
  const geometry = laidFlat(new PlaneGeometry(900, 900, 36, 36), LEVELS.meadow)
  const { position } = geometry.attributes
  for (let at = 0; at < position.count; at++) {
    const [x, z] = [position.getX(at), position.getZ(at)]
    const away = Math.hypot(x, z - MathUtils.clamp(z, PATH_END, 25))
    const rise = MathUtils.smoothstep(away, 40, 330) * (26 + 34 * perlin.noise(x / 170, z / 170, 0.5))
    position.setY(at, LEVELS.meadow + rise)
  }
  geometry.computeVertexNormals()
  return [geometry]
}

/** The lawn ends in a half circle, far from the terrace. */
function lawn() {
  const outline = new Shape().absarc(0, 10, 15, 0, Math.PI).lineTo(-15, -TERRACE.back).lineTo(15, -TERRACE.back)
  return [laidFlat(new ShapeGeometry(outline, 16), LEVELS.lawn)]
}

/** Where the straight paths meet the ring. */
const JOINT = Math.sqrt(RING.outer ** 2 - PATH_HALF_WIDTH ** 2)
const JOINT_ANGLE = Math.asin(PATH_HALF_WIDTH / RING.outer)

function path() {
  const outline = new Shape()
    .absarc(0, 0, RING.outer, JOINT_ANGLE - Math.PI / 2, Math.PI / 2 - JOINT_ANGLE)
    .lineTo(PATH_HALF_WIDTH, -PATH_END)
    .lineTo(-PATH_HALF_WIDTH, -PATH_END)
    .absarc(0, 0, RING.outer, Math.PI / 2 + JOINT_ANGLE, 1.5 * Math.PI - JOINT_ANGLE)
    .lineTo(-PATH_HALF_WIDTH, -TERRACE.front)
    .lineTo(PATH_HALF_WIDTH, -TERRACE.front)
  return [laidFlat(new ShapeGeometry(outline, 12), LEVELS.path)]
}

function kerbs() {
  return bothSides((side) => {
    const edges = [PATH_HALF_WIDTH - 0.04, PATH_HALF_WIDTH + 0.1].map((x) => side * x)
    const start = JOINT_ANGLE + (side * Math.PI) / 2
    const arc = new RingGeometry(RING.outer - 0.04, RING.outer + 0.1, 24, 1, start, Math.PI - 2 * JOINT_ANGLE)
    return [
      box(edges, [-0.1, 0.06], [JOINT, TERRACE.front]),
      box(edges, [-0.1, 0.06], [PATH_END, -JOINT]),
      laidFlat(arc, 0.061),
    ].map((stone) => weathered(stone, 0.85))
  })
}

/** A round bed, and two borders whose front edges swell and narrow. */
function beds() {
  const borders = bothSides((side) => {
    const front = Array.from({ length: 49 }, (_, step) => {
      const z = -11 + step / 2
      const tip = Math.min(1, Math.sqrt(Math.min(step, 48 - step) / 5))
      return new Vector2(side * (13.6 - tip * (3.7 + 0.9 * Math.cos((z - 1) / 2.4 + Math.PI))), -z)
    })
    return new ShapeGeometry(new Shape(front))
  })
  return [new CircleGeometry(RING.inner, 40), ...borders].map((bed) => laidFlat(bed, LEVELS.beds))
}

function terrace() {
  const { front, back, halfWidth, height } = TERRACE
  const flags = []
  for (let z = front, row = 0; z < back; z += 0.9, row++) {
    for (let x = -halfWidth - (row % 2) * 0.75; x < halfWidth; x += 1.5) {
      const [left, right] = [Math.max(x, -halfWidth), Math.min(x + 1.5, halfWidth)]
      const flag = laidFlat(new PlaneGeometry(right - left - 0.025, 0.875), height + 0.01)
      flags.push(weathered(flag.translate((left + right) / 2, 0, z + 0.45)))
    }
  }
  const steps = [1, 2, 3, 4].map((step) =>
    weathered(box([-2.2, 2.2], [-0.1, height - 0.18 * step], [front - 0.38 * step, front - 0.38 * (step - 1)])),
  )
  const piers = bothSides((side) => [
    weathered(box([side * 2.2, side * 2.8], [-0.1, height + 0.2], [front - 0.9, front - 0.3])),
    weathered(box([side * 2.13, side * 2.87], [height + 0.2, height + 0.28], [front - 0.97, front - 0.23])),
    weathered(new SphereGeometry(0.22, 20, 12).translate(side * 2.5, height + 0.48, front - 0.6)),
  ])
  return [weathered(box([-halfWidth, halfWidth], [-0.1, height], [front, back]), 0.55), ...flags, ...steps, ...piers]
}

function urn() {
  const radii = [0.26, 0.26, 0.1, 0.08, 0.3, 0.4, 0.36, 0.42, 0.54, 0.5, 0]
  const heights = [0, 0.06, 0.14, 0.26, 0.34, 0.5, 0.66, 0.82, 0.9, 0.94, 0.86]
  const bowl = new LatheGeometry(
    radii.map((radius, at) => new Vector2(radius, 1.2 + heights[at])),
    24,
  )
  const column = new CylinderGeometry(0.28, 0.32, 1.1, 20).translate(0, 0.55, 0)
  return [bowl, column, box([-0.38, 0.38], [1.1, 1.2], [-0.38, 0.38])].map((stone) => weathered(stone, 0.95))
}

const material = (name, color, vertexColors = false) => new MeshStandardMaterial({ name, color, vertexColors })
const [earth, gravel, stone] = [
  material('earth', '#4d4029'),
  material('gravel', '#b3a487'),
  material('stone', '#cbbfa6', true),
]
const parts = { meadow: earth, lawn: earth, path: gravel, kerbs: stone, beds: earth, terrace: stone, urn: stone }
const shapes = { meadow, lawn, path, kerbs, beds, terrace, urn }
const site = new Group()
for (const [name, finish] of Object.entries(parts)) {
  const geometry = mergeGeometries(shapes[name]()).deleteAttribute('uv')
  geometry.normalizeNormals()
  site.add(Object.assign(new Mesh(geometry, finish), { name }))
}

// The exporter reads its own output through a `FileReader`, which Node lacks.
globalThis.FileReader = class {
  async readAsArrayBuffer(blob) {
    this.result = await blob.arrayBuffer()
    this.onloadend()
  }
}
const bytes = Buffer.from(await new GLTFExporter().parseAsync(site, { binary: true }))
writeFileSync(new URL('../public/garden.glb', import.meta.url), bytes)
console.log(`public/garden.glb: ${bytes.length} bytes`)
