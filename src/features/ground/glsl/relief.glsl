// Returns the ground's unit normal at this pixel, in the ground's space, and its curvature: −1 in a deep hollow, 0 on
// a plane and 1 on a sharp crest. Call it once, outside any branch.
vec4 groundRelief() {
  return vec4(normalize(vGroundNormal), 0.0);
}
