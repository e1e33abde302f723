// The colour and lighting of grass. The blades and the ground behind them both use it, so that no seam shows where the
// blades end.

// Distant grass is coloured as its blades are at this share of their height. The second value is how much sunlight
// shines through it.
const float TURF_RISE = 0.6;
const float TURF_TRANSLUCENCY = 0.85;

// Returns the colour that grass of this colour has when it is dry.
vec3 strawOf(vec3 color) {
  return dot(color, vec3(0.3, 0.6, 0.1)) * vec3(1.76, 1.6, 0.38);
}

// `normal` is the ground's. Slopes that face the south, which is +Z, dry out, and those that face away stay lush.
vec3 inPatches(vec3 color, vec2 patches, vec3 normal, float patchiness) {
  patches.x += 0.2 * normal.z;
  float dry = smoothstep(0.46, 0.78, patches.x * 0.75 + patches.y * 0.25);
  float lush = 1.0 - smoothstep(0.24, 0.5, patches.x);
  color = mix(color, strawOf(color), dry * patchiness) * (1.0 - lush * patchiness * vec3(0.55, 0.36, 0.1));
  return max(color * (1.0 + (patches.y - 0.5) * 0.9 * patchiness), 0.0);
}

// Bowed blades show the sky their paler side, so gusts cross the field as bands of light.
vec3 gustTint(float gust) {
  return 1.0 + gust * vec3(0.62, 0.5, 0.7);
}

#ifdef STRIPES
  // Returns the way in which a mower has laid the blades, which is opposite in neighbouring stripes. In `stripes`, xy
  // are pairs of stripes per metre, z is the anchor's place in a pair, and w is their strength. `blur` is in metres.
  vec3 mownAt(vec2 point, vec4 stripes, float blur) {
    float pairs = length(stripes.xy);
    float wave = abs(fract(dot(point, stripes.xy) + stripes.z + 0.25) - 0.5) - 0.25;
    // Stripes that are finer than a pixel fade out.
    float side = clamp(wave / (pairs * (0.03 + 0.5 * blur)), -1.0, 1.0) * clamp(1.5 - 2.0 * pairs * blur, 0.0, 1.0);
    return vec3(-stripes.y, 0.0, stripes.x) * (side * stripes.w / pairs);
  }

  // Blades that lean away show their pale, shiny faces. Those that lean toward the eye show the shade between them.
  vec3 mownTint(vec3 mown, vec3 toEye) {
    return 1.0 - vec3(0.29, 0.24, 0.29) * dot(mown, toEye) / max(length(toEye.xz), 0.4);
  }
#endif

// This is wrapped diffuse lighting, because upright blades catch a low sun that only grazes the ground.
float turfDiffuse(vec3 normal, vec3 toLight) {
  return max(dot(normal, toLight) + 0.4, 0.0) / 1.4;
}

// Adds the light that shines through blades from behind, and the hot spot when the light is behind the viewer.
vec3 turfGlow(vec3 toLight, vec3 toEye) {
  float along = dot(toLight, toEye);
  float behind = pow2(max(0.2 - 0.8 * along, 0.0));
  return behind * (0.7 + 0.7 * behind * behind) * vec3(1.0, 0.95, 0.36) + 0.45 * pow2(max(along, 0.0));
}

// Returns how much of one light the grass reflects. `turf` is the ground's normal, and `normal` may lean with a blade.
// `exposure` is 1 at TURF_RISE, and grows from root to tip.
vec3 turfResponse(vec3 normal, vec3 turf, vec3 toLight, vec3 toEye, float exposure) {
  float height = dot(turf, toLight);
  // A low sun reaches the tips alone, and hardly those on a slope that is turned from it.
  float diffuse = turfDiffuse(normal, toLight) * mix(exposure, 1.0, clamp(2.0 * height, 0.0, 1.0));
  float glow = TURF_TRANSLUCENCY * exposure * clamp(0.3 + 2.3 * height, 0.0, 1.1);
  // At a grazing angle the eye sees only pale tips, which gives each hill a rim of light.
  vec3 rim = 0.92 + vec3(0.4, 0.3, 0.45) / (1.0 + 9.0 * abs(dot(turf, toEye)));
  return (diffuse + glow * turfGlow(toLight, toEye)) * rim;
}
