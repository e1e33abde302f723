/** A `renderOrder` after the opaque objects that have the default one. */
export const AFTER_OPAQUE = 0.5
