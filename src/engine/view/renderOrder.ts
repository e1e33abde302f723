/** This `renderOrder` draws a mesh after the opaque objects that have the default of 0. */
export const AFTER_OPAQUE = 0.5
