import { Terrain } from 'sward'
import { finish, show } from './show.jsx'

show(<Terrain onReady={finish} />)
