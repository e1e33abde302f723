import { measureDecoding } from './decodingScene.js'
import { measureEcosystem } from './ecosystemScene.jsx'
import { measureLooks } from './looksScene.jsx'
import { measureReference } from './referenceScene.jsx'

window.scenes = {
  reference: measureReference,
  ecosystem: measureEcosystem,
  looks: measureLooks,
  decoding: measureDecoding,
}
