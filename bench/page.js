import { measureDecoding } from './decodingScene.js'
import { measureEcosystem } from './ecosystemScene.jsx'
import { measureLandscape } from './landscapeScene.jsx'
import { measureLooks } from './looksScene.jsx'
import { measureFlight, measureValleyFlight } from './flightScene.jsx'
import { measureForest } from './forestScene.jsx'
import { measureReach } from './reachScene.jsx'
import { measureSeams } from './seamsScene.jsx'
import { measureReference } from './referenceScene.jsx'
import { rendererScenes } from './rendererScenes.jsx'
import { MEADOW, VALLEY } from './sceneProps.jsx'
import { measureStartup } from './startupScene.js'

window.scenes = {
  reference: measureReference,
  forest: measureForest,
  landscape: () => measureLandscape('medium'),
  phone: () => measureLandscape('low'),
  meadowStart: () => measureStartup(MEADOW),
  valleyStart: () => measureStartup(VALLEY),
  reach: measureReach,
  flight: measureFlight,
  valleyFlight: measureValleyFlight,
  seams: measureSeams,
  ecosystem: measureEcosystem,
  looks: measureLooks,
  decoding: measureDecoding,
}

window.rendererScenes = rendererScenes
