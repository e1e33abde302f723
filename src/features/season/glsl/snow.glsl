// Where snow lies. The ground, the grass and the small plants all ask here, so they agree.

// x is the amount of snow, 0..1.
uniform vec4 seasonWeather;

// The metres of snow at a depth of 1.
const float SNOW_METRES = 0.36;

// Returns the depth of the snow, which is about 1 in the open in deep winter, and below 0 on bare ground.
// `footprint` is the width of a pixel in metres.
float snowDepthAt(vec3 point, vec3 groundNormal, vec2 patches, float hollow, float footprint) {
  vec2 fine = textureLod(noiseMap, (point.xz + wrappedAnchor) / 64.0 + 0.1 * patches.x, log2(4.0 * footprint + 1e-3)).ga - 0.5;
  float exposure = clamp(0.5 + dot(patches - 0.5, vec2(1.1, 0.9)) + dot(fine, vec2(0.35, 0.45)), 0.0, 1.0);
  // North is −Z.
  float fall = 1.5 - 0.9 * groundNormal.z + 0.8 * hollow;
  #ifdef CANOPY
    fall *= 1.0 - 0.62 * canopyAt(point.xz, canopyLevelAt(point, 0.0), 0.0).a * seasonShade(point);
  #endif
  // It starts to slide off at 35°, and none stays beyond 60°.
  float grip = smoothstep(0.5, 0.82, groundNormal.y + 0.3 * (fine.y + patches.y - 0.5));
  return seasonWeather.x * max(fall, 0.8 * seasonWeather.x) * grip - 0.8 * exposure - 0.02;
}

// The colour that `turnGrass` takes for land that is known only by its summer's colour.
uniform vec4 seasonLand;

// Returns the colour of such land, which water reflects. `upward` is the y of its normal.
vec3 seasonOfLand(vec3 color, float upward) {
  color = mix(color, turnGrass(color, seasonLand, vec2(0.5), 0.0), step(color.r, color.g));
  return mix(color, vec3(0.84, 0.89, 0.94), smoothstep(0.1, 0.6, seasonWeather.x * smoothstep(0.5, 0.82, upward)));
}
