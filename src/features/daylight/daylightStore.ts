import { storePerScene } from '../../engine/environment/scenePropsStore'
import type { DaylightSettings } from './daylightSettings'

export const daylightStoreOf = /* @__PURE__ */ storePerScene<Partial<DaylightSettings>>()
