varying vec3 vDirection;

const int CLOUD_SLICES = 7;
// The radius of the sun and of the moon, in radians. Both are drawn larger than life, as the eye remembers them.
const float SUN_RADIUS = 0.012;
const float MOON_RADIUS = 0.022;

vec3 randomAt(ivec3 cell) {
  uvec3 bits = uvec3(cell + 4096);
  uint seed = bits.x * 0x9e3779b1u ^ bits.y * 0x85ebca6bu ^ bits.z * 0xc2b2ae35u;
  bits = (seed ^ seed >> 15) * uvec3(0x2c1b3c6du, 0x297a2d39u, 0x735a2d97u);
  return vec3((bits ^ bits >> uvec3(13u)) * 0x21f0aaadu >> uvec3(16u)) / 65535.0;
}

// `direction` is in the frame that turns with the stars, and `pixel` is a pixel's size in radians.
vec3 starsAt(vec3 direction, float pixel) {
  vec3 cell = floor(direction * 55.0);
  vec3 random = randomAt(ivec3(cell));
  float offset = distance(direction, normalize(cell + 0.25 + 0.5 * random));
  float radius = clamp(1.1 * pixel, 0.0009, 0.004);
  float rank = fract(random.x * 97.0 + random.y * 31.0);
  float brightness = 0.008 / (rank + 0.007) * step(rank, 0.4) * min(0.002 / radius, 1.0);
  vec3 star = brightness * smoothstep(radius, 0.0, offset) * mix(vec3(0.7, 0.82, 1.0), vec3(1.0, 0.88, 0.75), random.z);
  float band = dot(direction, vec3(0.5, 0.62, 0.6));
  float dust = textureLod(daylightMaps[0], direction.xy * 0.6 + direction.z * 0.3, 0.0).b;
  return star + vec3(0.02, 0.022, 0.032) * exp(-30.0 * band * band) * dust * dust;
}

vec3 heavensAt(vec3 direction, float pixel) {
  bool isMoon = dot(daylightToLight, daylightToSun) < 0.0;
  float fromSun = distance(direction, daylightToSun);
  vec3 color = isMoon ? vec3(0.0) : daylightDirect * (9.0 * smoothstep(SUN_RADIUS + pixel, SUN_RADIUS - pixel, fromSun) + 0.6 * exp(-45.0 * fromSun));
  if (daylightStars <= 0.0) return color;
  vec3 side = normalize(cross(daylightToSun, vec3(0.0, 0.6, -0.8)));
  vec3 turned = direction * mat3(side, cross(daylightToSun, side), daylightToSun);
  float disc = smoothstep(MOON_RADIUS + pixel, MOON_RADIUS - pixel, distance(direction, -daylightToSun));
  float seas = smoothstep(0.35, 0.6, textureLod(daylightMaps[0], turned.xy * 7.0 + 0.3, 1.0).b);
  vec3 moon = vec3(1.0, 1.0, 0.95) * (0.8 + 0.7 * seas);
  return color + mix(starsAt(turned, pixel) * smoothstep(0.0, 0.3, direction.y), moon, disc) * daylightStars;
}

// Looks up through a few slices of the cloud layer. Higher slices need more depth, which rounds each cloud's top.
// It returns the light of the clouds, and in alpha how much of the sky they hide.
vec4 cloudsAt(vec3 direction, vec2 place, float blur) {
  vec2 rise = (place - cameraPosition.xz * daylightCloudScale - daylightCloudOffset) * 0.028;
  rise /= 1.0 + 18.0 * length(rise);
  vec2 toLight = daylightToLight.xz * 0.011;
  float facing = dot(direction, daylightToLight);
  float silver = 0.05 / (1.04 - facing);
  float billow = textureLod(daylightMaps[0], place * 4.0, blur + 2.0).g - 0.5;
  float fine = textureLod(daylightMaps[0], place * 11.0, blur + 3.0).b - 0.5;
  // Perspective flattens the layer's own billows toward the horizon. These lie on the dome, so they stay round there.
  float puffs = textureLod(daylightMaps[0], 2.4 * direction.xz / (1.0 + direction.y) + 3.0 * daylightCloudOffset, 0.5).g - 0.5;
  billow = mix(billow, 1.7 * puffs, smoothstep(0.6, 0.1, direction.y) * 0.8);
  float detail = 0.16 * billow + 0.13 * fine;
  float start = daylightCloudStart + 0.13;
  float sunward = textureLod(daylightMaps[0], place + 3.0 * rise + toLight, blur + 1.5).r - start;
  // A cloud that is narrower than the step between slices would show each of them, so such detail is blurred away.
  float sliceBlur = max(blur, log2(1.0 + 380.0 * length(rise)));
  vec4 sum = vec4(0.0);
  for (int slice = 0; slice < CLOUD_SLICES; slice++) {
    float height = float(slice) / float(CLOUD_SLICES - 1);
    vec2 texel = textureLod(daylightMaps[0], place + rise * float(slice), sliceBlur).rg;
    float depth = texel.r - start + detail;
    float inside = depth - 0.2 * height * height - 0.05 * (1.0 - min(4.0 * height, 1.0));
    float cover = smoothstep(0.0, 0.15, inside) * 0.72 * (1.0 - sum.a);
    // The base is dark where much cloud lies over it, and a side is lit where little lies toward the sun.
    float lit = 0.4 + 0.55 * height - 1.3 * inside * (1.0 - height) + 0.9 * (depth - sunward) + 0.4 * billow - 0.15 * facing;
    lit = mix(lit, 0.95 - 0.75 * texel.r - 0.3 * billow - 0.3 * fine, daylightOvercast);
    lit = clamp(lit, 0.0, 1.0);
    vec3 color = mix(daylightCloudShade, daylightCloudLight, lit * lit) + daylightHalo * silver * (0.1 + lit) / (1.0 + 30.0 * depth * depth);
    sum += vec4(color, 1.0) * cover;
  }
  return sum;
}

void main() {
  vec3 direction = normalize(vDirection);
  float pixel = length(dFdy(direction));
  vec2 place = daylightCloudPlace(vec3(direction.x, abs(direction.y), direction.z));
  float blur = log2(256.0 * sqrt(length(dFdx(place)) * length(dFdy(place))) + 1e-6);
  vec3 color = daylightClearSky(direction, 1.0);
  if (direction.y > 0.0) {
    float clarity = daylightCloudClarity(direction.y);
    vec4 clouds = cloudsAt(direction, place, blur);
    float fog = 870.0 * daylightDensity;
    vec3 heavens = heavensAt(direction, pixel) * smoothstep(0.0, 0.015, direction.y) * exp(-fog * fog / max(direction.y, 0.1));
    float open = (1.0 - clouds.a) * (1.0 - clouds.a);
    if (dot(direction, daylightToSun) > 0.98) {
      // The sun dims by as much as the land at the camera does. Near the horizon, that alone decides.
      heavens *= pow(1.0 - 0.99 * daylightCloudOver(cameraPosition), 3.0);
      open = mix(1.0, open, smoothstep(0.12, 0.24, direction.y));
    }
    // Thin streaks of high cloud give the blue some depth.
    float wisps = textureLod(daylightMaps[0], place.yx * vec2(0.9, 0.22) + 0.15 * place, blur).b;
    color = mix(color, daylightCloudLight * 0.6, smoothstep(0.52, 0.95, wisps) * clarity * min(1.6 * (1.0 - daylightCloudStart), 0.45));
    color = color * (1.0 - clouds.a * clarity) + clouds.rgb * clarity + heavens * open;
  }
  gl_FragColor = vec4(color, 1.0);
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
  // A trace of noise hides the bands of an 8-bit gradient.
  gl_FragColor.rgb *= 1.0 + 0.008 * (fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5);
}
