#ifndef MAP_COUNT
  #define MAP_COUNT 0
#endif
#if MAP_COUNT > 0
  uniform sampler2D layerMaps[MAP_COUNT];

  vec3 readMap(float slot, vec2 uv, vec2 scale) {
    vec3 texel = vec3(1.0);
    #pragma unroll_loop_start
    for (int i = 0; i < 8; i++) {
      #if UNROLLED_LOOP_INDEX < MAP_COUNT
        if (int(slot) == UNROLLED_LOOP_INDEX) texel = textureGrad(layerMaps[i], fract(uv), spot.dx.xz * scale, spot.dy.xz * scale).rgb;
      #endif
    }
    #pragma unroll_loop_end
    return texel;
  }
#endif

// Noise picks among shifted copies of the map, so that its repeats do not line up.
vec3 layerTexture(vec4 map) {
  #if MAP_COUNT > 0
    if (map.x >= 0.0) {
      vec2 scale = vec2(map.y, -map.y);
      float copy = spot.patches.y * 9.0;
      vec2 uv = spot.position.xz * scale + map.zw + floor(copy) * vec2(0.382, 0.707);
      vec3 first = readMap(map.x, uv, scale);
      vec3 second = readMap(map.x, uv + vec2(0.382, 0.707), scale);
      return mix(first, second, smoothstep(0.3, 0.7, fract(copy) + 0.15 * dot(second - first, vec3(1.0))));
    }
  #endif
  return vec3(spot.grain);
}

vec3 grassColorMap(vec4 map) {
  #if MAP_COUNT > 0
    if (map.x >= 0.0) return readMap(map.x, abs(fract(spot.position.xz * map.y + map.zw) * 2.0 - 1.0) * 0.9999, 2.0 * map.yy);
  #endif
  return vec3(1.0);
}
