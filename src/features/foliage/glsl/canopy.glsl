// The shade of trees, from a map of their crowns. `CanopyTile` in buildCanopy.ts says what its images hold.

uniform mediump sampler2DArray canopyMap;
// The middle of the map, from the anchor, and the anchor's place in the map.
uniform vec4 canopyWindow;
// The wood's height, the coarsest level, the images in each level, and the range at which the shade ends.
uniform vec4 canopyShape;
// How far the way to the sun runs along X and Z, and in all, for each metre that it rises. Then the distance that the
// sun's cascades cover, or 0 if it has one shadow map, or −1 if it has none.
uniform vec4 canopySun;
uniform mat4 canopyShadowMatrix;

// The metres after which the finest level repeats, and the metres around the viewer that it is sure to hold.
const float CANOPY_PERIOD = 480.0;
const float CANOPY_RADIUS = 188.0;
// The heights at which crowns are sliced, as shares of the wood's.
const vec3 CANOPY_SLICES = vec3(0.3, 0.55, 0.8);
// How much of the sky's light closed crowns keep from the ground. It is less than they hide, because sunlit leaves
// give light too, and the eye adapts to a wood.
const float CANOPY_DARKNESS = 0.3;

// Returns the level that holds a point and `margin` metres around it. Near a level's edge, the fraction blends in the
// next.
float canopyLevelAt(vec3 point, float margin) {
  vec3 offset = abs(point - vec3(canopyWindow.x, viewerPosition.y, canopyWindow.y));
  float level = log2(max((max(offset.x, offset.z) + margin) / CANOPY_RADIUS, max(0.4 * offset.y / CANOPY_RADIUS, 0.5))) + 1.0;
  return floor(level) + smoothstep(0.7, 1.0, fract(level));
}

vec4 canopyTexel(vec2 point, float level, float image) {
  if (level > canopyShape.y) return vec4(0.0);
  vec2 uv = (point + canopyWindow.zw) / (CANOPY_PERIOD * exp2(level));
  return textureLod(canopyMap, vec3(uv, level * canopyShape.z + image), 0.0);
}

vec4 canopyAt(vec2 point, float level, float image) {
  vec4 texel = canopyTexel(point, floor(level), image);
  if (fract(level) > 0.0) texel = mix(texel, canopyTexel(point, floor(level) + 1.0, image), fract(level));
  return texel;
}

// Returns how fully the sun's shadow maps hold a point, 0..1.
float inShadowMaps(vec3 point) {
  #ifdef USE_SHADOWMAP
    float cascades = canopySun.w;
    if (cascades > 0.0) return 1.0 - smoothstep(0.85, 1.15, distance(point, viewerPosition) / cascades);
    // This is the fade that `<Daylight>` gives its shadows.
    vec3 place = abs(2.0 * (canopyShadowMatrix * vec4(point, 1.0)).xyz - 1.0);
    if (cascades == 0.0) return 1.0 - smoothstep(0.75, 1.0, max(length(place.xy), 2.0 * place.z - 1.0));
  #endif
  return 0.0;
}

// Follows the ray to the sun through the three slices, and returns how much of the sun they hide.
float canopySunShade(vec3 point) {
  // The slices' shadows lie apart, the more so under a low sun. Near by, noise moves the slices up and down, which joins
  // their shadows with flecks of sun between. Far off, a coarser level blurs them into one.
  float near = 1.0 - smoothstep(80.0, 240.0, apparentDistance(point));
  vec2 flecks = near > 0.0 ? near * (textureLod(noiseMap, (point.xz + wrappedAnchor) / 16.0, 1.0 - near).ag - 0.5) : vec2(0.0);
  float run = canopySun.z * canopyShape.x;
  float blur = clamp(log2(run / (12.0 + 30.0 * near) + 1e-3), 0.0, 2.0);
  float level = max(canopyLevelAt(point, run), floor(blur) + smoothstep(0.4, 0.6, fract(blur)));
  vec3 heights = (CANOPY_SLICES + clamp(0.7 * flecks.x, -0.16, 0.16)) * canopyShape.x;
  vec3 open = 1.0 - vec3(
    canopyAt(point.xz + canopySun.xy * heights.x, level, 0.0).r,
    canopyAt(point.xz + canopySun.xy * heights.y, level, 0.0).g,
    canopyAt(point.xz + canopySun.xy * heights.z, level, 0.0).b
  );
  return 1.0 - pow(open.x * open.y * open.z + 1e-5, (1.1 + 0.5 * canopySun.z) * exp2(5.0 * flecks.y));
}

// Returns how much of the sun and of the sky the trees hide from a plant of this size, in metres, or from the ground.
vec2 canopyShadeAt(vec3 point, float size) {
  // Trees have the shade of their own crowns in their models.
  float share = (1.0 - smoothstep(3.0, 5.0, size)) * (1.0 - smoothstep(0.75, 1.0, rangeShare(point, canopyShape.w)));
  if (share == 0.0) return vec2(0.0);
  #ifdef SEASON
    share *= seasonShade(point);
  #endif
  float sky = CANOPY_DARKNESS * canopyAt(point.xz, canopyLevelAt(point, 0.0), 0.0).a;
  float mapped = inShadowMaps(point);
  float sun = mapped < 1.0 ? canopySunShade(point) : 0.0;
  // This adds only what a fading shadow map leaves out, so that the two together hide as much as either alone.
  return share * vec2(sun * (1.0 - mapped) / max(1.0 - mapped * sun, 1e-4), sky);
}
