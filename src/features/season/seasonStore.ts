import { storePerScene } from '../../engine/environment/scenePropsStore'
import type { SeasonSettings } from './seasonSettings'

export const seasonStoreOf = /* @__PURE__ */ storePerScene<Partial<SeasonSettings>>()
