// The sky, its haze and its shade, for any shader. SkyState.ts writes the values. Directions are unit vectors in world
// space, and colours are linear light before tone mapping.

#ifndef DAYLIGHT
#define DAYLIGHT

uniform highp vec4 daylightValues[15];
// The clouds (see cloudTexture.ts), and the heights of the terrain's shadows (see shadowHeights.ts).
uniform highp sampler2D daylightMaps[2];

#define daylightToSun daylightValues[0].xyz
#define daylightMist daylightValues[0].w
// The sun by day, and the moon by night.
#define daylightToLight daylightValues[1].xyz
#define daylightCloudStrength daylightValues[1].w
// These three are the square roots of their colours.
#define daylightZenith daylightValues[2].rgb
#define daylightHorizon daylightValues[3].rgb
#define daylightGlow daylightValues[4].rgb
#define daylightDensity daylightValues[2].w
#define daylightFloor daylightValues[3].w
// The distance at which the haze closes. It is 0 where the scene has a fog of its own.
#define daylightFar daylightValues[4].w
#define daylightHalo daylightValues[5].rgb
#define daylightCloudStart daylightValues[5].w
#define daylightCloudLight daylightValues[6].rgb
#define daylightCloudScale daylightValues[6].w
#define daylightCloudShade daylightValues[7].rgb
#define daylightCloudHeight daylightValues[7].w
#define daylightBounce daylightValues[8].rgb
#define daylightStars daylightValues[8].w
#define daylightAmbient daylightValues[9].rgb
#define daylightOvercast daylightValues[9].w
#define daylightCloudOffset daylightValues[10].xy
// Metres that a ray to the light runs along X and Z for each metre that it rises.
#define daylightRun daylightValues[10].zw
// Vectors 11 to 13 take a point in world space to u, height and v in the map of the terrain's shadows. The last w is one
// over the share of that map across which they fade out.
#define daylightDirect daylightValues[14].rgb

// The sky without its clouds. Far land fades to the same colour, so the two meet with no seam.
// `sunlit` is the share of the air in that direction that the sun reaches.
vec3 daylightClearSky(vec3 direction, float sunlit) {
  float up = max(direction.y, 0.0);
  float sunward = 0.5 + 0.5 * dot(direction, daylightToSun);
  sunward *= sunward;
  float thickness = 0.17 + 375.0 * daylightDensity;
  float low = thickness / (thickness + up * (1.0 + 2.5 * up));
  vec3 color = mix(daylightZenith, mix(daylightHorizon, daylightGlow, sunward * sunward * (0.35 + 0.65 * low) * sunlit), low);
  float away = 1.0 - dot(direction, daylightToLight);
  return color * color + daylightHalo * (sunlit * 0.006 / (0.012 + away)) * (1.0 - 0.5 * away);
}

// The optical depth of the air along a ray from the camera. The haze thins with height, over a shallow layer of mist.
float daylightDepth(vec3 ray, float range) {
  const vec2 thinning = vec2(1.0 / 1100.0, 1.0 / 110.0);
  float height = cameraPosition.y - daylightFloor;
  vec2 lower = max(min(height, height + ray.y), 0.0) * thinning;
  vec2 rise = abs(ray.y) * thinning + 0.002;
  return daylightDensity * range * dot(exp(-lower) * (1.0 - exp(-rise)) / rise, vec2(1.0, 0.15 + 0.7 * daylightMist));
}

// Where a ray from the camera meets the base of the clouds, in their map. The layer curves down to the horizon.
vec2 daylightCloudPlace(vec3 direction) {
  float height = max(daylightCloudHeight + daylightFloor - cameraPosition.y, 0.4 * daylightCloudHeight);
  float range = 2.0 * height / (direction.y + sqrt(direction.y * direction.y + 0.012));
  return (cameraPosition.xz + direction.xz * range) * daylightCloudScale + daylightCloudOffset;
}

// 0..1: how well clouds show through the haze in a direction.
float daylightCloudClarity(float up) {
  return smoothstep(0.0, 0.1, up) * exp(-(0.02 + 300.0 * daylightDensity) / max(up, 0.01));
}

// 0..1: how much of a cloud there is at a place in the map. Its edge is as wide as SHADOW_RAMP in cloudTexture.ts.
float daylightCloudAt(vec2 place, float blur) {
  return smoothstep(0.0, 0.32, textureLod(daylightMaps[0], place, blur).r - daylightCloudStart);
}

// 0..1: how much of a cloud lies between a point in world space and the sun or the moon.
float daylightCloudOver(vec3 point) {
  vec2 above = point.xz + daylightRun * (daylightCloudHeight + daylightFloor - point.y);
  // A low sun would draw the clouds' outlines as stripes across steep slopes, so it blurs them.
  return daylightCloudAt(above * daylightCloudScale + daylightCloudOffset, max(1.0, 0.7 * length(daylightRun)));
}

// What a surface mirrors in a direction: the sky and its clouds above, and the land below. The sun is left to its light.
vec3 daylightReflection(vec3 direction, float roughness) {
  vec3 blurred = mix(daylightBounce, daylightAmbient, 0.5 + 0.5 * direction.y) * 0.3183;
  if (roughness > 0.75) return blurred;
  vec3 sky = daylightClearSky(direction, 1.0);
  float cloud = daylightCloudAt(daylightCloudPlace(vec3(direction.x, abs(direction.y), direction.z)), 1.0 + 8.0 * roughness);
  vec3 cloudColor = mix(daylightCloudLight, daylightCloudShade, 0.3 + 0.4 * cloud);
  sky = mix(sky, cloudColor, cloud * cloud * daylightCloudClarity(direction.y));
  float edge = 0.02 + roughness * roughness;
  sky = mix(daylightBounce * 0.3183, sky, smoothstep(-edge - 0.06, edge - 0.06, direction.y));
  return mix(sky, blurred, smoothstep(0.2, 0.75, roughness));
}

// Whether a direction in view space is that of the sun or the moon, and not of another light.
bool isDaylight(vec3 toLight) {
  return dot(toLight * mat3(viewMatrix), daylightToLight) > 0.9995;
}

// 0..1: how much of the sun or the moon gets past the clouds and the mountains, to a point in view space.
float daylightShare(vec3 viewPoint) {
  vec4 point = vec4(cameraPosition + viewPoint * mat3(viewMatrix), 1.0);
  float share = 1.0 - daylightCloudStrength * daylightCloudOver(point.xyz);
  vec2 place = vec2(dot(point, daylightValues[11]), dot(point, daylightValues[13]));
  float inside = 0.5 - max(abs(place.x - 0.5), abs(place.y - 0.5));
  if (inside <= 0.0) return share;
  vec2 shadow = textureLod(daylightMaps[1], place, 0.0).rg;
  float hidden = smoothstep(0.0, shadow.y, shadow.x - dot(point, daylightValues[12]));
  return share * (1.0 - hidden * min(inside * daylightValues[14].w, 1.0));
}

// Gives a lit colour what a light's colour cannot. Leaves mirror a little of the sky, which calms their green and keeps deep shade from black. And eyes
// see dim things in a bluish grey, so moonlit grass is not green, though whatever a lamp lights keeps its colour.
vec3 daylightGrade(vec3 color, bool isEncoded) {
  if (!isEncoded) color = sqrt(max(color, 0.0));
  #ifdef IS_LANDSCAPE
    float green = max(color.g - max(color.r, color.b), 0.0);
    color += green * vec3(0.05, -0.16, 0.2);
    // A tone mapping that is still to come darkens the deepest shade, so that needs more.
    color += daylightAmbient * vec3(1.0, 1.15, 0.85) * (isEncoded ? 0.04 : 0.052) * max(1.0 - 3.0 * color.g, 0.0);
  #endif
  float grey = dot(color, vec3(0.3, 0.55, 0.15));
  color = mix(color, grey * vec3(0.78, 1.02, 1.42), (0.2 * daylightMist + 0.48 * daylightStars) * clamp(2.4 - 4.0 * max(grey, color.r), 0.0, 1.0));
  return isEncoded ? color : color * color;
}

// Fades shadows out toward the edge of their map. Cascades blend into each other by themselves.
float daylightShadowFade(vec4 place) {
  #ifdef USE_CSM
    return 1.0;
  #else
    vec3 offset = 2.0 * place.xyz - 1.0;
    return 1.0 - smoothstep(0.75, 1.0, max(length(offset.xy), 2.0 * abs(offset.z) - 1.0));
  #endif
}

#endif
