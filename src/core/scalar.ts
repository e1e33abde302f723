export function clamp(value: number, min: number, max: number): number {
  return value < min ? min : value > max ? max : value
}

export function saturate(value: number): number {
  return clamp(value, 0, 1)
}

export function mix(from: number, to: number, share: number): number {
  return from + (to - from) * share
}

/** Eases 0..1 with zero slope at both ends. */
export function ease(t: number): number {
  return t * t * (3 - 2 * t)
}

/** 0 outside an edge and 1 inside, blended over `width` centred on it. */
export function edgeRamp(distanceInside: number, width: number): number {
  if (width > 0) return saturate(0.5 + distanceInside / width)
  return distanceInside >= 0 ? 1 : 0
}
