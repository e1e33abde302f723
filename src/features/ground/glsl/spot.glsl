// What every part of the ground's shader knows about its pixel.

varying vec3 vGroundPoint;
varying vec3 vGroundNormal;
varying vec2 vCoverUv;

// At this apparent distance the fine noise has blurred away, so its texture lookup is used for coarse noise instead.
const float FINE_UNTIL = 16.0;
const float THATCH_MEAN = 0.29;

struct Spot {
  // The horizontal position, in metres.
  vec2 point;
  vec2 dx;
  vec2 dy;
  float apparent;
  vec2 patches;
  // A brightness factor near 1.
  float grain;
  // Noise around 0, which shows fallen blades near by and tufts far off.
  float thatch;
} spot;

void findSpot() {
  spot.point = vGroundPoint.xz + wrappedAnchor;
  spot.dx = dFdx(vGroundPoint.xz);
  spot.dy = dFdy(vGroundPoint.xz);
  spot.apparent = apparentDistance(vGroundPoint);
  spot.patches = texture(noiseMap, spot.point / PATCH_PERIOD, -1.0).ba;
  bool isFine = spot.apparent < FINE_UNTIL;
  vec4 detail = texture(noiseMap, spot.point * (isFine ? 0.5 : 1.0 / 32.0), isFine ? -0.5 : -1.5);
  detail = (detail - vec4(THATCH_MEAN, 0.5, 0.5, 0.5)) * min(abs(spot.apparent / FINE_UNTIL - 1.0) * 2.5, 1.0);
  spot.grain = 1.0 + (detail.a + 0.5 * detail.b) * (isFine ? 0.6 : 0.2);
  spot.thatch = isFine ? 3.6 * detail.r : 1.3 * detail.a;
}
