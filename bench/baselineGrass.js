import { BufferAttribute, BufferGeometry, Color, DoubleSide, Group, MathUtils, Mesh, MeshLambertMaterial } from 'three'

const TILE_SIZE = 8
const NEAR_DISTANCE = 15
const NEAR_SEGMENTS = 6

const ROOT_COLOUR = new Color('#27430f')
const TIP_COLOUR = new Color('#8fb84a')

/**
 * What a good demo draws around the origin: every blade, in merged tiles that three culls against the frustum,
 * curved nearby and one triangle beyond, with no thinning and no wind.
 */
export function createBaselineGrass({ fadeDistance, ...blades }) {
  const material = new MeshLambertMaterial({ side: DoubleSide, vertexColors: true })
  const field = new Group()
  const reach = Math.ceil(fadeDistance / TILE_SIZE)
  MathUtils.seededRandom(1)

  // The cameras look along −Z, so tiles further behind would only ever be culled.
  for (let row = -reach; row <= 0; row++) {
    for (let column = -reach; column < reach; column++) {
      const distance = Math.hypot(column + 0.5, row + 0.5) * TILE_SIZE
      if (distance > fadeDistance) continue
      const tile = new Mesh(createTile(blades, distance < NEAR_DISTANCE ? NEAR_SEGMENTS : 1), material)
      tile.position.set(column * TILE_SIZE, 0, row * TILE_SIZE)
      field.add(tile)
    }
  }
  return field
}

function createTile({ density, height, width }, segments) {
  const random = () => MathUtils.seededRandom()
  const perSide = Math.round(TILE_SIZE * Math.sqrt(density))
  const bladeVertices = 2 * segments + 1
  const attribute = () => new BufferAttribute(new Float32Array(perSide ** 2 * bladeVertices * 3), 3)
  const [position, normal, color] = [attribute(), attribute(), attribute()]
  const indices = []
  const shade = new Color()

  for (let blade = 0; blade < perSide ** 2; blade++) {
    const x = (((blade % perSide) + random()) / perSide) * TILE_SIZE
    const z = ((Math.floor(blade / perSide) + random()) / perSide) * TILE_SIZE
    const yaw = random() * 2 * Math.PI
    const [acrossX, acrossZ] = [Math.cos(yaw), Math.sin(yaw)]
    const tall = height * (0.7 + 0.6 * random())
    const lean = tall * 0.5 * random()

    for (let corner = 0; corner < bladeVertices; corner++) {
      const vertex = blade * bladeVertices + corner
      const along = (corner >> 1) / segments
      const side = ((corner & 1) - 0.5) * width * (1 - along ** 2)
      const forward = lean * along ** 2
      position.setXYZ(
        vertex,
        x + acrossX * side - acrossZ * forward,
        tall * along,
        z + acrossZ * side + acrossX * forward,
      )
      normal.setXYZ(vertex, -acrossZ * 0.8, 0.6, acrossX * 0.8)
      shade.lerpColors(ROOT_COLOUR, TIP_COLOUR, along).toArray(color.array, vertex * 3)
      if (corner >= 2) indices.push(vertex - 2 + (corner & 1), vertex - 1 - (corner & 1), vertex)
    }
  }

  const geometry = new BufferGeometry()
  for (const [name, values] of Object.entries({ position, normal, color })) geometry.setAttribute(name, values)
  return geometry.setIndex(indices)
}
