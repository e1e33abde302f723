uniform mediump sampler2DArray coverMap;
uniform int coverCount;
uniform float coverSharpness[COVER_SLOTS];
// The colour, for grass as seen from afar, and the kind. For grass, the kind's fraction is how dark its roots are.
uniform vec4 coverColors[COVER_SLOTS];
// For grass: its reach, where its thinning starts, its patchiness and how much ground it hides.
// For a tint: which of its components this is.
uniform vec4 coverStyles[COVER_SLOTS];
// The map's slot or −1, its repeats per metre, and the anchor's place in a repeat.
uniform vec4 coverMaps[COVER_SLOTS];

const float LAYER = 0.0;
const float GRASS = 1.0;
const float SHADE = 2.0;
const float TINT = 4.0;

#if MAP_COUNT > 0
  uniform sampler2D layerMaps[MAP_COUNT];
#endif

varying vec3 vGroundPoint;
varying vec3 vGroundNormal;
varying vec2 vCoverUv;

// How much of this pixel is lit as grass.
float turfShare = 0.0;

vec3 matteResponse(vec3 normal, vec3 toLight, vec3 toEye) {
  return mix(vec3(max(dot(normal, toLight), 0.0)), turfDiffuse(normal, toLight) + TURF_TRANSLUCENCY * turfGlow(toLight, toEye), turfShare);
}

#if MAP_COUNT > 0
  vec3 readMap(int slot, vec2 uv, vec2 dx, vec2 dy) {
    vec3 texel = vec3(1.0);
    #pragma unroll_loop_start
    for (int i = 0; i < 8; i++) {
      #if UNROLLED_LOOP_INDEX < MAP_COUNT
        if (slot == UNROLLED_LOOP_INDEX) texel = textureGrad(layerMaps[i], fract(uv), dx, dy).rgb;
      #endif
    }
    #pragma unroll_loop_end
    return texel;
  }

  // Noise picks among shifted copies of the map, so that its repeats do not line up.
  vec3 mapColor(vec4 style, vec2 dx, vec2 dy, float noise) {
    vec2 scale = vec2(style.y, -style.y);
    vec2 uv = vGroundPoint.xz * scale + style.zw;
    float copy = noise * 9.0;
    vec3 first = readMap(int(style.x), uv + floor(copy) * vec2(0.382, 0.707), dx * scale, dy * scale);
    vec3 second = readMap(int(style.x), uv + (floor(copy) + 1.0) * vec2(0.382, 0.707), dx * scale, dy * scale);
    return mix(first, second, smoothstep(0.3, 0.7, fract(copy) + 0.15 * dot(second - first, vec3(1.0))));
  }
#endif

// Read from the side, since a map from above would streak down a cliff.
vec4 onCliff(vec2 point, vec2 period, float facingX, float pixel) {
  float lod = log2(256.0 * pixel / period.y);
  vec4 alongX = textureLod(fieldNoise, vec2(point.x, vGroundPoint.y + 0.12 * period.x * sin(point.x * PI / 128.0)) / period, lod);
  return mix(alongX, textureLod(fieldNoise, vec2(point.y, vGroundPoint.y) / period, lod), facingX);
}

vec3 bareGround(vec2 point, vec2 patches, vec4 coarse, float grain, float pixel) {
  vec3 soil = mix(vec3(0.115, 0.075, 0.042), vec3(0.25, 0.185, 0.11), patches.x * 0.6 + patches.y * 0.25 + coarse.b * 0.15) * grain;
  vec3 normal = normalize(vGroundNormal);
  float rock = smoothstep(0.82, 0.72, normal.y + (coarse.b + patches.y - 1.0) * 0.18);
  if (rock <= 0.0) return soil;
  float facingX = smoothstep(0.3, 0.7, normal.x * normal.x / (dot(normal.xz, normal.xz) + 1e-4));
  vec4 beds = onCliff(point, vec2(256.0, 110.0), facingX, pixel);
  vec4 faces = onCliff(point, vec2(16.0, 22.0), facingX, pixel);
  vec3 stone = mix(vec3(0.17, 0.15, 0.125), vec3(0.46, 0.41, 0.34), smoothstep(0.2, 0.8, beds.b * 0.4 + beds.a * 0.35 + faces.b * 0.25));
  // Ledges: lit along their tops and dark beneath. They flatten out where the noise is too far off to show.
  float ledges = 1.0 + 0.9 * (smoothstep(0.46, 0.54, beds.g) - smoothstep(0.25, 0.75, beds.g));
  ledges *= 1.0 + 0.8 * (smoothstep(0.47, 0.53, faces.r) - smoothstep(0.25, 0.75, faces.r));
  return mix(soil, stone * ledges * (0.6 + 0.8 * faces.a), rock);
}

vec3 groundColor() {
  vec2 point = vGroundPoint.xz + fieldAnchor;
  vec2 dx = dFdx(vGroundPoint.xz);
  vec2 dy = dFdy(vGroundPoint.xz);
  vec2 patches = texture(fieldNoise, point / PATCH_PERIOD, -1.0).ba;
  vec4 coarse = texture(fieldNoise, point / 32.0, -1.5);
  vec4 fine = texture(fieldNoise, point / 2.0);
  float grain = 1.0 + (coarse.a - 0.5) * 0.4 + (fine.a - 0.5) * 0.7 + (fine.b - 0.5) * 0.3;
  vec3 color = bareGround(point, patches, coarse, grain, 0.5 * length(fwidth(vGroundPoint)));

  float size = float(textureSize(coverMap, 0).x);
  vec2 coverUv = (vCoverUv * (size - 1.0) + 0.5) / size;
  // A sharpened edge stays about a pixel wide.
  float steepest = max(1.5 / (size * length(fwidth(vCoverUv)) + 1e-6), 1.0);
  float apparent = apparentDistance(length(vGroundPoint - fieldViewer));
  float shade = 0.0;
  vec4 brushed = vec4(0.0);
  vec4 covers;
  for (int slot = 0; slot < COVER_SLOTS; slot++) {
    if (slot >= coverCount) break;
    if (slot % 4 == 0) covers = textureLod(coverMap, vec3(coverUv, float(slot / 4)), 0.0);
    float cover = clamp(0.5 + (covers[slot % 4] - 0.5) * min(coverSharpness[slot], steepest), 0.0, 1.0);
    vec4 style = coverStyles[slot];
    float kind = coverColors[slot].a;
    vec4 tint = brushed;
    brushed = kind == TINT ? brushed + style * cover : vec4(0.0);
    if (cover <= 0.0 || kind == TINT) continue;
    vec3 paint = coverColors[slot].rgb;
    vec4 map = coverMaps[slot];
    if (floor(kind) == GRASS) {
      #if MAP_COUNT > 0
        vec2 mirrored = abs(fract(vGroundPoint.xz * map.y + map.zw) * 2.0 - 1.0);
        if (map.x >= 0.0) paint *= readMap(int(map.x), mirrored * 0.9999, 2.0 * dx * map.y, 2.0 * dy * map.y);
      #endif
      float fade = smoothstep(0.3, 0.85, rangeShare(vGroundPoint, style.x + 1e-3));
      float afar = max(1.0 - sqrt(min(style.y / apparent, 1.0)), fade);
      paint *= patchTint(patches, style.z);
      if (tint.a > 0.0) paint = mix(paint, 0.9 * pow(tint.rgb / tint.a, vec3(2.2)), tint.a);
      // Near by this is the shade between blades; far off it is the blades themselves.
      paint *= mix(1.0 - 0.75 * fract(kind), 1.0, afar) * (1.0 + (grain - 1.0) * fract(kind));
      paint *= gustTint(windAt(vGroundPoint.xz).z);
      cover = clamp(cover + (patches.y + coarse.b - 1.15) * 5.0 * cover * (1.0 - cover), 0.0, 1.0);
      cover = 1.0 - exp(-cover * style.w * mix(1.1, 2.5, afar));
      turfShare += (1.0 - turfShare) * cover;
    } else if (kind == LAYER) {
      // Soft edges fray; exact ones stay exact.
      cover = clamp(cover + (grain - 1.0) * 5.0 * cover * (1.0 - cover), 0.0, 1.0);
      #if MAP_COUNT > 0
        paint *= map.x < 0.0 ? vec3(grain) : mapColor(map, dx, dy, patches.y);
      #else
        paint *= grain;
      #endif
      turfShare *= 1.0 - cover;
    } else if (kind == SHADE) {
      shade = cover;
      cover = 0.0;
    } else {
      // A density field on show, from blue to red.
      paint = vec3(cover * cover, 2.0 * cover * (1.0 - cover), (1.0 - cover) * (1.0 - cover));
      cover = min(cover * 12.0, 0.9);
    }
    color = mix(color, paint, cover);
  }
  setShade(cloudAt(vGroundPoint.xz), shade);
  return color;
}
