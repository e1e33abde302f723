import { show } from './show.jsx'

show(null)
window.ready = true
