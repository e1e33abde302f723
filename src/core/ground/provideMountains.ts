import { provideCode } from '../optionalCode'
import { createMountains } from './mountains'

/** Call before planning a description that has mountains. */
export function provideMountains(): void {
  provideCode({ createMountains })
}
