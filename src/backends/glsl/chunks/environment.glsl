// What everything in a terrain shares. Positions are measured from an anchor near the viewer, so they stay precise.

uniform sampler2D noiseMap;
// The same noise from the nearest mip level alone, which takes half the reads.
uniform sampler2D bilinearNoiseMap;
// The anchor on the map, wrapped at a distance that every noise period divides.
uniform vec2 wrappedAnchor;
// The same, wrapped at BROAD_PERIOD.
uniform vec2 broadAnchor;
uniform vec3 viewerPosition;
// Apparent distance is max(distance * x, y); z and w shift the centre of a range, as shares of its reach.
uniform vec4 viewerLod;
// The camera that is drawing: a point for a perspective one, and a direction for an orthographic one.
uniform vec4 eyePosition;
// Apparent metres for each metre from that camera. It is 0 for the default camera, whose detail is the viewer's.
uniform float eyeLod;
// xy is the wind's direction, z its strength and w its gustiness.
uniform vec4 windFlow;
// xy is how far the gusts have drifted, in repeats of the noise. z is a clock that wraps without a jump for any rate
// that is a multiple of 1/16.
uniform vec3 windDrift;

const float PATCH_PERIOD = 256.0;
const float BROAD_PERIOD = 8192.0;
const float GUST_PERIOD = 128.0;
// Metres over which blended plants fade out.
const float BLEND_BAND = 10.0;

// How far away the reference camera would have to be to see a point as large. LodMetrics.ts has the same formula.
float apparentDistance(vec3 point) {
  return max(max(length(point - viewerPosition) * viewerLod.x, length(eyePosition.xyz - point * eyePosition.w) * eyeLod), viewerLod.y);
}

// Returns 0 at the viewer and 1 at the end of the range, which is a circle of radius `reach` that `viewBias` shifts
// forward.
float rangeShare(vec3 point, float reach) {
  vec3 offset = point - viewerPosition;
  float ahead = dot(offset.xz, viewerLod.zw);
  float squeeze = 1.0 - dot(viewerLod.zw, viewerLod.zw);
  float radius = (sqrt(ahead * ahead + squeeze * dot(offset.xz, offset.xz)) - ahead) / squeeze;
  return length(vec2(radius, offset.y)) / reach;
}

float blendFade(vec3 point, float reach) {
  return clamp((1.0 - rangeShare(point, reach)) * reach / BLEND_BAND, 0.0, 1.0);
}

// Returns three zigzag waves in −0.25..0.25, which are 400 m to 1.3 km long. They cost less than a second lookup.
vec3 broadWaves(vec2 point) {
  vec2 place = (point + broadAnchor) / BROAD_PERIOD;
  return abs(fract(place.x * vec3(13.0, -9.0, 5.0) + place.y * vec3(7.0, 17.0, -4.0) + 0.25) - 0.5) - 0.25;
}

// Returns where to read the patches' noise. The waves bend it, so that its repeats never line up.
vec2 patchPlace(vec2 point, vec3 waves) {
  return (point + wrappedAnchor) / PATCH_PERIOD + vec2(0.55, 0.6) * waves.yx + vec2(0.9, -0.7) * waves.z;
}

// Returns the noise of the large patches in x, and of the small ones in y.
vec2 patchesAt(vec2 point) {
  return textureLod(bilinearNoiseMap, patchPlace(point, broadWaves(point)), 0.0).ba;
}

// Returns the wind's push in xy, and the gust in z. The gust averages 0, and is always 0 in steady wind.
// Four waves drift over the patches, which bend them, so that a gust changes its shape as it goes.
vec3 windAt(vec2 point, vec2 patches) {
  vec2 place = (point + wrappedAnchor) / GUST_PERIOD - windDrift.xy;
  vec4 turns = place.x * vec4(3.0, 4.0, -2.0, 11.0) + place.y * vec4(2.0, -3.0, 7.0, 5.0);
  vec4 waves = sin(6.2831853 * fract(turns + patches.x * vec4(0.9, -0.7, 1.1, 1.6) + patches.y * vec4(0.2, 0.3, -0.4, 0.8)));
  float gust = (smoothstep(-0.55, 0.85, dot(waves, vec4(0.42, 0.36, 0.3, 0.24))) - 0.39) * windFlow.w;
  vec2 across = vec2(-windFlow.y, windFlow.x) * (0.2 * waves.w * waves.z + 0.1 * waves.y) * windFlow.w;
  return vec3((windFlow.xy * (0.55 + 1.15 * gust) + across) * windFlow.z, gust * min(windFlow.z, 1.0));
}

float sway(float rate, float phase) {
  return sin(windDrift.z * floor(rate * 16.0 + 0.5) / 16.0 + phase * 6.2831853);
}

#ifndef CLOUDS
  // 0..1: how much of the sun a cloud hides.
  float cloudAt(vec2 point) {
    return 0.0;
  }
#endif

#ifndef CANOPY
  // How much of the sun and of the sky the trees hide from a plant of this size.
  vec2 canopyShadeAt(vec3 point, float size) {
    return vec2(0.0);
  }
#endif

#ifndef TRAMPLED
  // Which way plants are pressed here; at a length of 1 they lie flat.
  vec2 trampleAt(vec2 point) {
    return vec2(0.0);
  }
#endif
