// The colour and light of grass. Blades and the ground behind them both use it, so the end of the blades is not seen.

// How far up its blades a field is seen from afar, and how much sun shines through it there.
const float TURF_RISE = 0.6;
const float TURF_TRANSLUCENCY = 0.85;

vec3 patchTint(vec2 patches, float patchiness) {
  float dry = smoothstep(0.46, 0.78, patches.x * 0.75 + patches.y * 0.25);
  float lush = 1.0 - smoothstep(0.24, 0.5, patches.x);
  vec3 tint = (vec3(1.0) + dry * vec3(1.25, 0.3, 0.25) - lush * vec3(0.6, 0.36, 0.1)) * (1.0 + (patches.y - 0.5) * 0.9);
  return max(mix(vec3(1.0), tint, patchiness), 0.0);
}

// Bowed blades show the sky their paler side, so gusts cross the field as bands of light.
vec3 gustTint(float gust) {
  return 1.0 + gust * vec3(0.62, 0.5, 0.7);
}

// Looking down, the eye sees past the tips to the dark roots. This evens out what that takes from the near field.
float steepViewGain(float steepness, float rootShade) {
  return 1.0 + 9.6 * rootShade * pow2(clamp(steepness, 0.0, 0.37));
}

// Blades stand up into a low sun that only grazes the ground.
float turfDiffuse(vec3 normal, vec3 toLight) {
  return max(dot(normal, toLight) + 0.4, 0.0) / 1.4;
}

// Light that shines through blades from behind them; and, from behind the viewer, that meets their faces squarely.
vec3 turfGlow(vec3 toLight, vec3 toEye) {
  float along = dot(toLight, toEye);
  float behind = pow2(max(0.2 - 0.8 * along, 0.0));
  return behind * (0.7 + 0.7 * behind * behind) * vec3(1.0, 0.95, 0.36) + 0.45 * pow2(max(along, 0.0));
}
