// Runs the grasses' colour hooks on the ground, which takes their colour beyond the last blades.

// For each slot: the grass's emissive colour, and the number by which `hookGrass` finds its hook.
uniform vec4 coverHooks[COVER_SLOTS];

// The mean glow of the share of this pixel that is grass.
vec3 turfEmissive = vec3(0.0);

// This grass covers `cover` of the pixel. Earlier grasses already covered `share` of it.
void hookTurf(inout vec3 paint, float rootShade, int slot, vec3 point, float afar, float cover, float share) {
  vec3 emissive = coverHooks[slot].rgb;
  // On blades the hook comes before the roots' shade, which `paint` has in it already.
  float shade = 1.0 - rootShade * pow2(1.0 - HOOK_FAR_ALONG);
  paint /= shade;
  hookGrass(int(coverHooks[slot].a), hookRoot(point), HOOK_FAR_ALONG * afar, paint, emissive);
  paint *= shade;
  turfEmissive = mix(turfEmissive, emissive, cover / max(share + (1.0 - share) * cover, 1e-6));
}
