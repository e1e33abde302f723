// The apparent metres at which thinning starts, its knee and its far knee; and the density.
uniform vec4 treeThinning;

// The rank below which trees are drawn, by the formula of Thinning.ts.
float rankCut(float apparent) {
  vec3 octaves = log2(treeThinning.xyz) - log2(apparent);
  return min(exp2(octaves.x + 0.75 * min(octaves.y, 0.0) + 0.85 * min(octaves.z, 0.0)), 1.3333);
}
