#include <fog_pars_vertex>
#include <logdepthbuf_pars_vertex>
#include <clipping_planes_pars_vertex>

// A point for a perspective camera, and a direction for an orthographic one.
uniform vec4 fieldEye;
// Apparent metres beyond which a blade is one triangle. Its segments double with each halving of that.
uniform float straightFrom;
uniform float patchiness;

varying vec3 vLight;
varying vec3 vSheen;
// How far up the blade, how far across it, and how much of its fine shading shows.
varying vec3 vBlade;

const float MOST_WIDENING = 48.0;

// t² along a polyline of that many segments. The blade is linear in t and t², so this flattens it without a pop.
float flattened(float t, float segments) {
  float along = fract(t * segments);
  return t * t + along * (1.0 - along) / (segments * segments);
}

void main() {
  // `position` holds the blade's index in its chunk, how far up it this vertex is, and on which side.
  gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
  if (position.x >= chunkRun.y) return;
  Blade blade = readBlade(int(chunkRun.x + position.x));
  float apparent = apparentDistance(length(blade.root - fieldViewer));
  vec2 patches = patchesAt(blade.root.xz);
  float share = thinningShare(apparent);
  float growth = thinningGrowth(blade.order, share * thinningFade(blade.root, patches.y));
  if (growth * blade.height <= 0.0) return;

  float t = position.y;
  float detail = clamp(log2(straightFrom / apparent), 0.0, 3.0);
  float segments = exp2(floor(detail));
  float q = mix(flattened(t, segments), flattened(t, 2.0 * segments), fract(detail));
  float widening = clamp(1.0 / (share * (1.0 - 0.5 * SHRINK_BAND)), 1.0, MOST_WIDENING);
  float closeness = inversesqrt(widening);

  vec3 wind = windAt(blade.root.xz);
  vec3 push = vec3(wind.x, 0.0, wind.y);
  vec3 across = cross(blade.up, blade.forward);
  float flutter = sway(3.0 * blade.frequency, blade.phase + 0.12 * patches.y) * closeness;
  push = (push * (0.85 + 0.16 * flutter) + across * (0.06 * flutter * windFlow.z)) * blade.bend;
  float droop = 0.2 + 0.95 * blade.random.x * blade.random.x;
  vec3 lean = blade.forward * droop + push - blade.up * dot(push, blade.up);

  // A quadratic curve whose tip comes down as it goes out, so that its length stays about the same.
  float height = blade.height * (1.0 + (patches.y - 0.5) * patchiness) * sqrt(growth);
  float upright = inversesqrt(1.0 + dot(lean, lean));
  vec3 tip = (blade.up * (0.25 + 0.75 * upright) + lean) * upright * 1.08;
  vec3 control = blade.up * 0.62 + lean * upright * 0.14;
  vec3 spine = 2.0 * control * (t - q) + tip * q;

  // Edge-on blades turn a little toward the eye, and widened ones all the way: they stand in for many.
  vec3 toEye = normalize(fieldEye.xyz - blade.root * fieldEye.w);
  vec3 screenward = cross(blade.up, toEye);
  across = normalize(across * closeness + screenward * (dot(across, screenward) < 0.0 ? -1.0 : 1.0) * (1.3 - closeness));
  float halfWidth = 0.5 * blade.width * (0.75 + 0.5 * blade.random.y);
  // A triangle covers three quarters of what a curved blade does.
  halfWidth = min(halfWidth * widening * mix(1.3, 1.0, min(detail, 1.0)), max(halfWidth, blade.room)) * growth;
  // Sheared to the slope, or one corner of a wide blade would float.
  vec3 base = across - blade.up * dot(across, blade.ground) / max(dot(blade.up, blade.ground), 0.3);
  vec3 point = blade.root + spine * height + base * (position.z * halfWidth * (1.0 - q));

  vec4 mvPosition = modelViewMatrix * vec4(point, 1.0);
  gl_Position = projectionMatrix * mvPosition;

  vec3 face = cross(across, control * (1.0 - 2.0 * t) + tip * t);
  face = normalize(normalize(face) * (dot(face, toEye) < 0.0 ? -1.0 : 1.0) + across * (0.35 * position.z * (1.0 - q)));
  vec3 normal = normalize(blade.ground + face * (0.75 * closeness * closeness));
  Leaf leaf = Leaf(normalize(normalMatrix * face), 0.25 + 0.85 * t, 0.11 * closeness * closeness);
  lightVertex(point, mvPosition, normalize(normalMatrix * normal), leaf, vLight, vSheen);

  // A widened blade has the average colour of those it stands for.
  vec3 own = vec3(1.0 + (blade.tone - 0.5) * 0.7) + (blade.random.z - 0.5) * vec3(0.5, 0.2, 0.1);
  own *= mix(vec3(1.0), vec3(2.1, 1.2, 1.7), step(1.0 - 0.07 * patchiness, blade.random.w));
  vLight *= mix(vec3(1.0), own, closeness) * tintAt(blade.tone) * patchTint(patches, patchiness) * gustTint(wind.z * (0.4 + t));
  vBlade = vec3(t, position.z * (1.0 - q), closeness);

  #include <logdepthbuf_vertex>
  #include <clipping_planes_vertex>
  #include <fog_vertex>
}
