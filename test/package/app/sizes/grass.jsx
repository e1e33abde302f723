import { GrassLayer, Terrain } from 'sward'
import { finish, show } from './show.jsx'

show(
  <Terrain onReady={finish}>
    <GrassLayer />
  </Terrain>,
)
