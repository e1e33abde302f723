import { BackSide, DoubleSide, FrontSide, type Material, type Side } from 'three'

const OPPOSITE_SIDES: Record<Side, Side> = { [FrontSide]: BackSide, [BackSide]: FrontSide, [DoubleSide]: DoubleSide }

/** Returns the side of a material that three draws into a shadow map. */
export function shadowSideOf({ side, shadowSide }: Material, isVariance: boolean): Side {
  return shadowSide ?? (isVariance ? side : OPPOSITE_SIDES[side])
}
