// The small shape of the water's surface. One texture is read at sizes and angles that share no repeat.

uniform sampler2D rippleMap;
// For each reading: the cosine and the sine of its angle over its size, and its offset.
// 0 to 2 are the wind's ripples, 3 the swell and the gusts, 4 the calm and rough regions, and 5 a river's ripples.
uniform vec4 rippleLayers[6];
// The share of its period that a river's ripples have run, and that period in seconds.
uniform vec2 flowClock;

struct Ripples {
  // Rise over run along X and Z.
  vec2 slope;
  // The variance of the slopes that are too small for this pixel to show. They spread the glints instead.
  float variance;
  // 0..1: noise that is high where foam gathers first, and noise in broad patches.
  float froth;
  float patches;
};

// Returns slopes with a deviation of 1, the froth and the patches. `pixel` holds the point's derivatives.
vec4 readRipples(vec4 layer, vec2 point, mat2 pixel) {
  mat2 turn = mat2(layer.x, layer.y, -layer.y, layer.x);
  vec4 texel = textureGrad(rippleMap, turn * point + layer.zw, turn * pixel[0], turn * pixel[1]);
  return vec4((texel.xy - 0.5) * turn * (8.0 / length(layer.xy)), texel.zw);
}

// The share of a reading's slopes that its mipmaps have averaged away.
float lostShare(vec4 layer, float footprint) {
  return smoothstep(0.01, 0.2, footprint * length(layer.xy));
}

Ripples ripplesAt(vec2 point, mat2 pixel, vec2 flow, float strength, float swell) {
  // At a low angle a pixel is long and thin, and mipmaps for its whole length would wipe out the ripples. Anisotropic
  // filtering would keep them, but is very slow on software renderers.
  vec2 sides = vec2(length(pixel[0]), length(pixel[1])) + 1e-9;
  pixel[0] *= clamp(sides.y / sides.x, 0.35, 1.0);
  pixel[1] *= clamp(sides.x / sides.y, 0.35, 1.0);
  float footprint = max(length(pixel[0]), length(pixel[1]));
  vec4 regions = readRipples(rippleLayers[4], point, pixel);
  // Each reading is shifted by a broader one, so that its repeats do not line up.
  vec4 gusts = readRipples(rippleLayers[3], point + 60.0 * regions.w, pixel);
  vec2 bent = point + vec2(14.0, -9.0) * gusts.w;
  vec4 waves = readRipples(rippleLayers[2], bent, pixel);
  vec4 ripples = readRipples(rippleLayers[1], bent + 1.2 * waves.w, pixel);
  vec4 fine = readRipples(rippleLayers[0], point + 0.6 * ripples.w, pixel);

  // Gusts roughen the water in patches, between which a lake stays smooth.
  float gust = mix(0.5, smoothstep(0.42, 0.62, 0.55 * gusts.w + 0.45 * regions.w), windFlow.w);
  float wind = strength * (0.12 + 1.76 * windFlow.z);
  vec4 heights = wind * mix(
    vec4(0.006 + 0.03 * gust, 0.008 + 0.02 * gust, 0.007, 0.0),
    vec4(0.03 + 0.025 * gust, 0.035 + 0.02 * gust, 0.05, 0.03),
    swell
  );
  vec2 slope = fine.xy * heights.x + ripples.xy * heights.y + waves.xy * heights.z + gusts.xy * heights.w;
  // Crests lie across the wind.
  slope = 0.65 * slope + 0.55 * windFlow.xy * dot(slope, windFlow.xy);
  vec4 lost = vec4(
    lostShare(rippleLayers[0], footprint),
    lostShare(rippleLayers[1], footprint),
    lostShare(rippleLayers[2], footprint),
    lostShare(rippleLayers[3], footprint)
  );
  Ripples result = Ripples(slope, dot(heights * heights, lost), 0.5 * (fine.z + ripples.z), waves.w);

  float speed = length(flow);
  if (speed < 0.01) return result;
  // Two copies of a river's ripples are carried downstream in turn. Each fades out before it has stretched, and starts
  // again.
  vec2 phases = fract(flowClock.x + 2.0 * waves.w + vec2(0.0, 0.5));
  vec2 carried = flow * flowClock.y;
  vec4 first = readRipples(rippleLayers[5], point - carried * (phases.x - 0.5), pixel);
  vec4 second = readRipples(rippleLayers[5], point - carried * (phases.y - 0.5) + 1.7, pixel);
  float share = abs(2.0 * phases.x - 1.0);
  vec4 mixed = (mix(first, second, share) - vec4(0.0, 0.0, 0.45, 0.0)) * inversesqrt(1.0 - 2.0 * share * (1.0 - share));
  float height = strength * 0.045 * min(speed, 3.0) * (0.4 + 1.2 * ripples.w);
  result.slope += height * mixed.xy;
  result.variance += height * height * lostShare(rippleLayers[5], footprint);
  result.froth = mix(result.froth, mixed.z + 0.45, min(2.0 * speed, 1.0));
  return result;
}
