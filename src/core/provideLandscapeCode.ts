import { provideEarthworks } from './earthworks/provideEarthworks'
import { provideMountains } from './ground/provideMountains'
import { providePlacement } from './layers/providePlacement'

/** Provides all the optional code that a description can need, for callers that cannot wait for it to load. */
export function provideLandscapeCode(): void {
  provideEarthworks()
  provideMountains()
  providePlacement()
}
