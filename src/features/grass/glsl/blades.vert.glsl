varying vec4 vColor;

const float MOST_WIDENING = 56.0;
// The angle in radians between the streaks on a far blade, which is three or four pixels.
const float STREAK_ANGLE = 0.0055;
// This must match BlockList.ts.
const float DETAIL_STEP = 2.6;

// Returns t² as a polyline of that many segments. The blade is linear in t and t², so this morphs between levels of
// detail without a pop.
float flattened(float t, float segments) {
  float along = fract(t * segments);
  return t * t + along * (1.0 - along) / (segments * segments);
}

void main() {
  Run run = readRun();
  Grass grass = readGrass(run.layer);
  Blade blade = readBlade(run, grass);
  BladeLod lod = bladeLodOf(blade, grass);

  // `position.yz` are how far up the blade this vertex is, and on which side.
  float t = position.y;
  float isStalk = step(blade.random.w, grass.seedHeads - 1e-3);
  // Everything that only near blades have fades with `near`, so that far ones can leave it out.
  #ifdef FAR
    const float near = 0.0;
    float q = t;
    float profile = 1.0 - t;
  #else
    float detail = clamp(log2(grass.straightFrom / lod.apparent) / log2(DETAIL_STEP), 0.0, MOST_DETAIL);
    float near = min(2.0 * detail, 1.0);
    // The morph ends early in each level's range, because that level's triangles are drawn in all of it anyway.
    detail = floor(detail) + min(5.0 * fract(detail), 0.9999);
    float segments = exp2(floor(detail));
    float q = mix(flattened(t, segments), flattened(t, 2.0 * segments), fract(detail));
    // A stalk is thin up to its head, which takes the upper half of the vertices.
    float head = isStalk * clamp(detail - 1.0, 0.0, 1.0);
    float profile = mix(1.0 - q, min(max(0.25, 3.4 * t - 1.5), 4.2 - 4.2 * t) * (0.6 + 0.45 * grass.seedHeads), head);
    t = mix(t, min(1.64 * t, 0.64 + 0.36 * t), head);
    q = mix(q, t * t, head);
  #endif
  // Blades widen by a little less than thinning takes away, because by then the ground behind has the same colour.
  float widening = min(pow(lod.widening, 0.9), MOST_WIDENING);
  float closeness = inversesqrt(widening);

  vec3 wind = windAt(blade.root.xz, lod.patches);
  vec3 push = vec3(wind.x, 0.0, wind.y);
  vec3 across = cross(blade.up, blade.forward);
  #ifdef FLAT_BLADES
    push *= 0.7 + 0.6 * sway(2.2, dot(blade.root.xz + wrappedAnchor, vec2(5.0, 2.0)) / 32.0 + 0.1 * blade.phase);
  #elif !defined(FAR)
    float flutter = sway(3.0 * blade.frequency, blade.phase + 0.12 * lod.patches.y) * near;
    push += push * (0.2 * flutter) + across * (0.06 * flutter * windFlow.z);
  #endif
  vec2 pressed = trampleAt(blade.root.xz);
  push = push * (0.85 * blade.bend) + 3.5 * length(pressed) * vec3(pressed.x, 0.0, pressed.y);
  #ifdef STRIPES
    push += 0.28 * lod.mown;
  #endif
  float droop = (0.22 + 0.95 * blade.random.x * blade.random.x) * grass.droop * (1.0 - 0.6 * isStalk);
  vec3 lean = blade.forward * droop + push - blade.up * dot(push, blade.up);

  // A quadratic curve whose tip comes down as it goes out, so that its length stays about the same.
  float height = blade.height * (1.0 + (lod.patches.y - 0.5) * grass.patchiness) * sqrt(lod.growth);
  height *= 1.0 + 0.35 * isStalk * (1.0 - grass.seedHeads) * closeness;
  float upright = inversesqrt(1.0 + dot(lean, lean));
  vec3 tip = (blade.up * (0.25 + 0.75 * upright) + lean) * upright * 1.08;
  vec3 control = blade.up * (0.62 - 0.45 * length(pressed)) + lean * upright * 0.14;
  vec3 spine = 2.0 * control * (t - q) + tip * q;

  // Edge-on blades turn a little toward the eye, and widened ones all the way: they stand in for many.
  vec3 toEye = lod.toEye;
  vec3 screenward = cross(blade.up, toEye);
  across = normalize(across * closeness + screenward * (dot(across, screenward) < 0.0 ? -1.0 : 1.0) * (1.3 - closeness));
  // A stunted blade, as beside a road, is thin too.
  float halfWidth = 0.5 * blade.width * (0.75 + 0.5 * blade.random.y) * min(0.3 + blade.stature, 1.0);
  // A triangle covers three quarters of what a curved blade does.
  halfWidth = min(halfWidth * widening * mix(1.3, 1.0, near), max(halfWidth, blade.room)) * lod.growth;
  // The blade is sheared to the slope, or one corner of a wide blade would float.
  vec3 point = blade.root + spine * height + alongGround(across, blade) * (position.z * halfWidth * profile);
  #ifdef HOOKS
    point += hookShift(point - blade.root, blade.root, t, closeness * lod.contrast);
  #endif

  vec4 mvPosition = modelViewMatrix * vec4(point, 1.0);
  // Hidden blades are mixed in with the others, so an early return would save nothing, and masking its lanes costs time.
  bool isHidden = run.isUnused || lod.growth * blade.height <= 0.0;
  gl_Position = isHidden ? vec4(2.0, 2.0, 2.0, 1.0) : projectionMatrix * mvPosition;
  #include <logdepthbuf_vertex>
  #include <clipping_planes_vertex>

  #ifndef SHADOW_PASS
    float side = position.z * profile;
    vec3 face = normalize(cross(across, control * (1.0 - 2.0 * t) + tip * t));
    face = face * (dot(face, toEye) < 0.0 ? -1.0 : 1.0) + across * (0.35 * side);
    float isDead = step(1.0 - 0.06 * grass.patchiness, blade.random.w);
    float dryness = max(isDead, isStalk * (1.0 - grass.seedHeads) * position.y);
    BladeVertex vertex = BladeVertex(point, face, near, closeness, t, dryness, wind.z, length(pressed));
    vColor = toOutput(vec4(bladeColor(vertex, mvPosition, blade, grass, lod), lod.opacity));
    #ifdef FAR
      // Streaks start beyond any block that is drawn at a finer level of detail, because those levels have none.
      float streaks = clamp(2.0 - 3.9 * grass.straightFrom / lod.apparent, 0.0, lod.contrast);
      vColor.a = streaks * (blade.random.x + side * halfWidth / (STREAK_ANGLE * lod.apparent));
    #elif !defined(BLEND)
      vColor.a = side * clamp(detail - 1.0, 0.0, 1.5);
    #endif
    #include <fog_vertex>
  #endif
}
