import { footOf } from '../ground/footOf'
import { provideCode } from '../optionalCode'
import { planFollowing } from '../plan/planFollowing'
import { pointsAlong } from '../populations/along'
import { aspectTerm, curvatureTerm } from './landformTerms'
import { canopyTerm, nearTerm } from './plantTerms'

/** Call before planning a description for which `needsPlacement` is true. */
export function providePlacement(): void {
  provideCode({ footOf, aspectTerm, curvatureTerm, canopyTerm, nearTerm, planFollowing, pointsAlong })
}
