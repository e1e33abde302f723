import { Biome, Daylight, Terrain, WalkControls } from 'sward'
import { finish, show } from './show.jsx'

// A short view loads the same code as a long one, and settles sooner.
show(
  <>
    <Daylight />
    <Terrain mountains viewDistance={40} quality="low" onReady={finish}>
      <Biome type="alpine" />
      <WalkControls />
    </Terrain>
  </>,
)
