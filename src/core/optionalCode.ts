import type { Mosaic } from './ground/Mosaic'

/**
 * The code that tiles need only in some apps.
 * @public Other folders add their entries to this interface.
 */
export interface OptionalCode {
  Mosaic: typeof Mosaic
}

/** The optional code that has been provided so far. Calling it through this object keeps it out of the main bundle. */
export const optionalCode: Partial<OptionalCode> = {}

/** Call before the first tile that needs the code. Each entry must also be listed in `tileWorker.ts`. */
export function provideCode(code: Partial<OptionalCode>): void {
  Object.assign(optionalCode, code)
}
