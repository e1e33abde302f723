import { measureDecoding } from './decodingScene.js'
import { measureEcosystem } from './ecosystemScene.jsx'
import { measureReference } from './referenceScene.jsx'

window.scenes = { reference: measureReference, ecosystem: measureEcosystem, decoding: measureDecoding }
