import { Foliage, GrassLayer, Terrain } from 'sward'
import { GROUND } from './ground.js'
import { ExposeTerrain, Removable, Stage } from './probes.jsx'

/** Under Next.js this is a server component, so Sward must mark its own as client components. */
export function Meadow({ heightmap }) {
  return (
    <Stage>
      <Terrain heightmap={`/${heightmap}`} {...GROUND}>
        <Removable name="grass">
          <GrassLayer fadeDistance={20} />
        </Removable>
        <Removable name="ferns">
          <Foliage type="fern" fadeDistance={20} />
        </Removable>
        <Foliage name="post" src="/post.gltf" density={0.005} fadeDistance={20} />
        <ExposeTerrain />
      </Terrain>
    </Stage>
  )
}
