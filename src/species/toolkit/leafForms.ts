/** A `Stroke.shade` for a leaf creased along a pale midrib, with side veins and a darker rim. */
export function veined(veins: number, strength: number): (along: number, across: number) => number {
  return (along, across) => {
    const out = Math.abs(across)
    const fromVein = Math.abs((((along - 0.22 * out + 1) * veins) % 1) - 0.5) * 2
    const vein = Math.max(1 - out * 10, 0.55 * (1 - fromVein * 5), 0)
    return (across > 0 ? 1.08 : 0.9) + strength * vein + 0.05 * fromVein - 0.16 * out ** 4
  }
}

/** A `Stroke.outline` that is widest in the middle, with a drawn-out tip. */
export function ellipticLeaf(along: number): number {
  return Math.sin(Math.PI * along ** 0.85) * (1.25 - 0.25 * Math.sin(Math.PI * along))
}

/** A `Stroke.outline` that is widest near a rounded tip. */
export function roundPetal(along: number): number {
  return 1.6 * Math.sqrt(along * (1 - along ** 4) * 0.73)
}

/** A `Stroke.outline` for a circle, when the length is twice `halfWidth`. */
export function disc(along: number): number {
  return 2 * Math.sqrt(along * (1 - along))
}
