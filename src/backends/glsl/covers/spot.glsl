// At this apparent distance the fine noise has blurred away, so its texture lookup is used for coarse noise instead.
const float FINE_UNTIL = 16.0;
// Beyond this apparent distance the grass takes its colour from the land, more and more.
const float REMOTE_FROM = 50.0;
const float THATCH_MEAN = 0.29;
// Grass that hides this much ground lets too little soil through for its grit to show.
const float HIDES_GRIT = 3.0;

// For grass: its reach, where its thinning starts, its patchiness and how much ground it hides.
// For a tint: which of its components this is.
uniform vec4 coverStyles[COVER_SLOTS];
#ifdef ONLY_TURF
  // Below the viewing angle with this sine, the grass's blades hide each other. It is 0 if they never do.
  uniform float turfHiddenBelow;
#endif

// Returns 0 where the eye grazes thick grass, whose gaps are too small to show any texture, and 1 elsewhere.
float thatchShare() {
  #if defined(ONLY_TURF) && !defined(SEASON)
    float steepness = dot(normalize(eyePosition.xyz - spot.position * eyePosition.w), spot.normal);
    float open = 1.25 * abs(steepness) / (turfHiddenBelow + 1e-6) - 3.0;
    float ending = 10.0 * rangeShare(spot.position, coverStyles[0].x + 1e-3) - 4.0;
    float thinned = spot.apparent / coverStyles[0].y - 8.0;
    return clamp(max(open, max(ending, thinned)), 0.0, 1.0);
  #else
    return 1.0;
  #endif
}

// Sets `spot.grit` near the viewer and `spot.regions` far off. They never show together, so they share one lookup.
void findGritAndRegions() {
  spot.grit = 1.0;
  spot.regions = vec3(0.0);
  bool isRemote = spot.apparent > REMOTE_FROM;
  #ifdef ONLY_TURF
    bool isNeeded = isRemote || coverStyles[0].w < HIDES_GRIT;
  #else
    bool isNeeded = true;
  #endif
  vec2 broad = spot.position.xz + broadAnchor;
  vec2 place = isRemote ? vec2(2.0 * broad.x + broad.y, 2.0 * broad.y - broad.x) / BROAD_PERIOD : 2.0 * spot.point;
  if (isNeeded) {
    vec4 noise = texture(noiseMap, place, isRemote ? -8.0 : -1.0) - 0.5;
    if (isRemote) spot.regions = noise.gba;
    else spot.grit += 0.9 * noise.a + 0.6 * smoothstep(0.22, 0.3, noise.g + 0.3 * noise.a);
  }
}

// Fills `spot`, and starts `surface` as plain white. It takes derivatives, so it must not be called in a branch.
void findSpot(vec3 position, vec3 normal, float hollow) {
  spot.position = position;
  spot.dx = dFdx(position);
  spot.dy = dFdy(position);
  spot.normal = normal;
  spot.hollow = hollow;
  spot.apparent = apparentDistance(position);
  vec2 place = patchPlace(position.xz, broadWaves(position.xz));
  // The patches are too smooth to show the step between mip levels, but layers need every texture unit there is.
  #ifdef ONLY_TURF
    spot.patches = texture(bilinearNoiseMap, place, -1.0).ba;
  #else
    spot.patches = texture(noiseMap, place, -1.0).ba;
  #endif
  // The patches bend the finer noise in turn, so that it shows no grid either.
  spot.point = position.xz + wrappedAnchor + spot.patches.y;
  spot.coarsePlace = 8.0 * place + 0.4 * spot.patches.x;
  bool isFine = spot.apparent < FINE_UNTIL;
  vec2 detailPlace = isFine ? 0.5 * spot.point : spot.coarsePlace;
  float shown = thatchShare();
  vec4 detail = vec4(0.0);
  // At the edge of this branch the mip level is undefined, but there the detail has faded away.
  if (shown > 0.0) detail = texture(noiseMap, detailPlace, isFine ? -0.5 : -1.5) - vec4(THATCH_MEAN, 0.5, 0.5, 0.5);
  detail *= shown * min(abs(spot.apparent / FINE_UNTIL - 1.0) * 2.5, 1.0);
  spot.grain = 1.0 + (detail.a + 0.5 * detail.b) * (isFine ? 0.6 : 0.2);
  spot.thatch = isFine ? 3.6 * detail.r : 1.3 * detail.a;
  findGritAndRegions();
  surface = Surface(vec3(1.0), normal, 1.0, 1.0, 0.5, 0.0, 0.0, 0.0);
}
