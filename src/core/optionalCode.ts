import type { planEarthworks } from './earthworks/planEarthworks'
import type { footOf } from './ground/footOf'
import type { Mosaic } from './ground/Mosaic'
import type { createMountains } from './ground/mountains'
import type { aspectTerm, curvatureTerm } from './layers/landformTerms'
import type { canopyTerm, nearTerm } from './layers/plantTerms'
import type { planFollowing } from './plan/planFollowing'
import type { pointsAlong } from './populations/along'
import type { Roads } from './roads/Roads'
import type { Waters } from './water/Waters'

/**
 * The code that tiles need only in some apps.
 * @public Other folders add their entries to this interface.
 */
export interface OptionalCode {
  Mosaic: typeof Mosaic
  Roads: typeof Roads
  Waters: typeof Waters
  createMountains: typeof createMountains
  footOf: typeof footOf
  aspectTerm: typeof aspectTerm
  curvatureTerm: typeof curvatureTerm
  canopyTerm: typeof canopyTerm
  nearTerm: typeof nearTerm
  // Workers get finished plans, so only the page needs the entries below.
  planFollowing: typeof planFollowing
  pointsAlong: typeof pointsAlong
  planEarthworks: typeof planEarthworks
}

/** The optional code that has been provided so far. Calling it through this object keeps it out of the main bundle. */
export const optionalCode: Partial<OptionalCode> = {}

/** Call before the first tile that needs the code. Each entry that workers call must also be listed in `tileWorker.ts`. */
export function provideCode(code: Partial<OptionalCode>): void {
  Object.assign(optionalCode, code)
}
