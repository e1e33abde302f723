// At this apparent distance the fine noise has blurred away, so its texture lookup is used for coarse noise instead.
const float FINE_UNTIL = 16.0;
// Beyond this apparent distance the grass takes its colour from the land, more and more.
const float REMOTE_FROM = 50.0;
const float THATCH_MEAN = 0.29;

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
  vec4 detail = texture(noiseMap, isFine ? 0.5 * spot.point : spot.coarsePlace, isFine ? -0.5 : -1.5);
  detail = (detail - vec4(THATCH_MEAN, 0.5, 0.5, 0.5)) * min(abs(spot.apparent / FINE_UNTIL - 1.0) * 2.5, 1.0);
  spot.grain = 1.0 + (detail.a + 0.5 * detail.b) * (isFine ? 0.6 : 0.2);
  spot.thatch = isFine ? 3.6 * detail.r : 1.3 * detail.a;
  spot.regions = vec3(0.0);
  if (spot.apparent > REMOTE_FROM) {
    vec2 broad = position.xz + broadAnchor;
    spot.regions = textureLod(noiseMap, vec2(2.0 * broad.x + broad.y, 2.0 * broad.y - broad.x) / BROAD_PERIOD, 0.0).gba - 0.5;
  }
  surface = Surface(vec3(1.0), normal, 1.0, 1.0, 0.5, 0.0, 0.0, 0.0);
}
