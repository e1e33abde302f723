import { provideCode } from '../optionalCode'
import { Roads } from '../roads/Roads'
import { Waters } from '../water/Waters'
import { planEarthworks } from './planEarthworks'

/** Call before planning a description that has roads or water. */
export function provideEarthworks(): void {
  provideCode({ planEarthworks, Roads, Waters })
}
