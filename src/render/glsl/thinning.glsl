// The law of Thinning.ts, for one blade.

// Where thinning starts, its knee and its far knee, as apparent metres.
uniform vec3 thinningSteps;
uniform float thinningDensity;
uniform float thinningReach;

const float SHRINK_BAND = 0.25;

float thinningShare(float apparent) {
  vec3 steps = log2(thinningSteps / max(apparent, 1e-3));
  return min(exp2(steps.x + 0.75 * min(steps.y, 0.0) + 1.25 * min(steps.z, 0.0)), 1.0 / (1.0 - SHRINK_BAND));
}

// 0..1. Noise brings the end of the range nearer in places, so that it is no circle.
float thinningFade(vec3 root, float noise) {
  return 1.0 - smoothstep(0.75, 1.0, rangeShare(root, thinningReach) * (1.0 + 0.3 * noise));
}

float thinningGrowth(float order, float share) {
  float cut = thinningDensity * share;
  return clamp((cut - order) / (SHRINK_BAND * cut + 1e-9), 0.0, 1.0);
}
