import * as sward from 'sward'
import { show } from './show.jsx'

show(sward, { antialias: false })
