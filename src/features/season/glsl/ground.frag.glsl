// The season on the ground: the colour of far grass, fallen leaves and snow.

// For each grass, the colour that `turnGrass` takes.
uniform vec4 coverSeasons[COVER_SLOTS];
// The colour of the leaves that have fallen from the trees, and how fresh they are.
uniform vec4 fallenLeaves;

const vec3 GROUND_SNOW = vec3(0.84, 0.89, 0.94);

vec3 seasonTurf(vec3 color, int slot) {
  return turnGrass(color, coverSeasons[slot], spot.patches, 3.0 * spot.regions.y);
}

// Lays a colour over the finished surface, which on an overlay may be partly clear.
void layOnTop(vec3 color, float share) {
  #ifdef OVERLAY
    coverOpacity = mix(coverOpacity, 1.0, share);
    share /= max(coverOpacity, 1e-4);
  #endif
  surface.color = mix(surface.color, color, share);
  surface.turf *= 1.0 - share;
}

// Returns 0 under water and on the wettest of the shore, and 1 on dry land.
float dryLand() {
  #ifndef ONLY_TURF
    for (int slot = 0; slot < coverCount; slot++) {
      if (coverColors[slot].a == WET) return 1.0 - smoothstep(0.25, 0.5, coverAt(slot));
    }
  #endif
  return 1.0;
}

// Returns the noise's slope along X and Z, for its green channel in xy and its alpha in zw. `period` is in metres.
vec4 driftSlopes(vec2 period, float footprint) {
  float level = max(log2(256.0 * footprint / min(period.x, period.y)), 0.0);
  vec2 place = (spot.position.xz + wrappedAnchor) / period + 0.2 * spot.patches.x;
  vec2 texel = vec2(exp2(level) / 256.0, 0.0);
  vec2 here = textureLod(noiseMap, place, level).ga;
  vec2 alongX = textureLod(noiseMap, place + texel, level).ga - here;
  vec2 alongZ = textureLod(noiseMap, place + texel.yx, level).ga - here;
  return vec4(alongX.x, alongZ.x, alongX.y, alongZ.y) / exp2(level);
}

void laySnow(float footprint) {
  float depth = snowDepthAt(spot.position, spot.normal, spot.patches, spot.hollow, footprint);
  // Thin snow lies between the stones and the tufts. From afar, large regions are snowier than others.
  depth += 0.1 * (0.5 - surface.height) - 0.035 * spot.thatch + 0.12 * (1.0 - spot.grain);
  depth -= min(4.0 * seasonWeather.x, 1.0) * dot(spot.regions, vec3(0.3, 0.4, 0.35)) * smoothstep(120.0, 400.0, spot.apparent);
  float softness = 0.035 + min(0.04 * footprint, 0.1);
  float share = smoothstep(-softness, softness, depth) * min(12.0 * seasonWeather.x, 1.0) * dryLand();
  if (share <= 0.0) return;

  vec4 drifts = driftSlopes(vec2(256.0, 128.0), footprint);
  vec4 ripples = driftSlopes(vec2(32.0, 16.0), footprint);
  vec2 slope = 2.6 * drifts.xy + 1.0 * drifts.zw + 0.9 * ripples.xy + 0.5 * ripples.zw;
  // Deep snow hides the relief of what lies beneath.
  vec3 beneath = mix(normalize(surface.normal), spot.normal, max(surface.turf, smoothstep(0.0, 0.25, depth)));
  vec3 drifted = normalize(beneath - vec3(slope.x, 0.0, slope.y));
  layOnTop(GROUND_SNOW * mix(0.86, 1.0, smoothstep(0.0, 0.3, depth)) * (0.9 + 0.1 * spot.grain), share);
  surface.normal = mix(surface.normal, drifted, share);
  spot.normal = normalize(mix(spot.normal, drifted, share));
  surface.roughness = mix(surface.roughness, 0.72, share);
  // Snow scatters light into its own shade.
  surface.occlusion = mix(surface.occlusion, 1.15, share);
}

void seasonGround() {
  float footprint = sqrt(length(spot.dx) * length(spot.dy)) + 1e-5;
  #ifdef CANOPY
    if (fallenLeaves.a > 0.0 && crownSummary.x < 0.999) {
      float crowns = canopyAt(spot.position.xz, canopyLevelAt(spot.position, 0.0), 0.0).a;
      float fallen = min(1.3 * crowns * sqrt(max(1.0 - leavesAround(spot.position), 0.0)), 0.8);
      vec2 leaf = textureLod(noiseMap, spot.point / vec2(4.0, 2.0), log2(96.0 * footprint)).ag - 0.5;
      float share = mix(smoothstep(-0.04, 0.04, 0.5 * fallen - 0.28 + leaf.x), fallen, min(12.0 * footprint, 1.0));
      vec3 color = fallenLeaves.rgb * vec3(0.62, 0.56 + 0.6 * leaf.y, 0.7) * (0.8 + 1.6 * leaf.x) * spot.grain;
      layOnTop(max(color, 0.0), share * min(8.0 * fallen, 1.0) * fallenLeaves.a * dryLand());
    }
  #endif
  if (seasonWeather.x > 0.0) laySnow(footprint);
}
