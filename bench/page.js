import { measureDecoding } from './decodingScene.js'
import { measureEcosystem } from './ecosystemScene.jsx'
import { measureLandscape } from './landscapeScene.jsx'
import { measureLooks } from './looksScene.jsx'
import { measureFlight } from './flightScene.jsx'
import { measureForest } from './forestScene.jsx'
import { measureReach } from './reachScene.jsx'
import { measureSeams } from './seamsScene.jsx'
import { measureReference } from './referenceScene.jsx'

window.scenes = {
  reference: measureReference,
  forest: measureForest,
  landscape: measureLandscape,
  reach: measureReach,
  flight: measureFlight,
  seams: measureSeams,
  ecosystem: measureEcosystem,
  looks: measureLooks,
  decoding: measureDecoding,
}
