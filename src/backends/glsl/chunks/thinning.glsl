// The thinning formula of Thinning.ts, applied to one blade or plant.

const float SHRINK_BAND = 0.25;
const float LEAST_KEPT = 0.3;
const float FULLY_WIDENED = 0.02;

// `steps` are the apparent metres at which thinning starts, its knee and its far knee.
float thinningShare(vec3 steps, float apparent) {
  vec3 octaves = log2(steps) - log2(apparent);
  return min(exp2(octaves.x + 0.75 * min(octaves.y, 0.0) + 0.85 * min(octaves.z, 0.0)), 1.0 / (1.0 - SHRINK_BAND));
}

// Where the eye only grazes the ground, blades hide each other many times over, and fewer do. GrazingAngleLod.ts bounds this.
// `needed` is the share that would hide the ground if they widened without limit, which they do down to FULLY_WIDENED.
float grazingShare(float needed, float share) {
  return min(max(needed * max(1.0, FULLY_WIDENED / share), max(LEAST_KEPT, sqrt(share))), 1.0);
}

// Returns a factor from 1 to 0 at the end of the range. Noise brings that end nearer in places, so that it does not
// look like a circle.
float thinningFade(vec3 root, float reach, float noise) {
  return 1.0 - smoothstep(0.75, 1.0, rangeShare(root, reach) * (1.0 + 0.3 * noise));
}

float thinningGrowth(float order, float cut) {
  return clamp((cut - order) / (SHRINK_BAND * cut + 1e-9), 0.0, 1.0);
}
