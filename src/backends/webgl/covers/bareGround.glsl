// Returns a brightness factor near 1 for grit and small stones, which only the nearest ground shows.
float grit() {
  vec4 noise = texture(noiseMap, spot.point * 2.0, -1.0) - 0.5;
  return 1.0 + 0.9 * noise.a + 0.6 * smoothstep(0.22, 0.3, noise.g + 0.3 * noise.a);
}

vec3 soilColor() {
  return mix(vec3(0.115, 0.075, 0.042), vec3(0.25, 0.185, 0.11), dot(spot.patches, vec2(0.65, 0.35))) * spot.grain;
}

// Samples the noise from the side, because a projection from above would streak down a cliff.
vec4 onCliff(vec2 period, float facingX, float pixel) {
  float lod = log2(256.0 * pixel / sqrt(period.x * period.y));
  float dip = 0.12 * period.x * sin(spot.point.x * PI / 128.0);
  vec4 alongX = textureLod(noiseMap, vec2(spot.point.x, spot.position.y + dip) / period, lod);
  return mix(alongX, textureLod(noiseMap, vec2(spot.point.y, spot.position.y) / period, lod), facingX);
}

// `fray` is noise around 0, which roughens the border between soil and rock.
vec3 bareGround(float fray) {
  float pixel = 0.5 * length(fwidth(spot.position));
  vec3 normal = spot.normal;
  float rock = smoothstep(0.82, 0.72, normal.y + fray * 0.18);
  if (rock <= 0.0) return soilColor();
  float facingX = smoothstep(0.3, 0.7, normal.x * normal.x / (dot(normal.xz, normal.xz) + 1e-4));
  vec4 beds = onCliff(vec2(256.0, 150.0), facingX, pixel);
  vec4 faces = onCliff(vec2(32.0, 70.0), facingX, pixel);
  vec3 stone = mix(vec3(0.17, 0.15, 0.125), vec3(0.46, 0.41, 0.34), smoothstep(0.2, 0.8, beds.b * 0.55 + beds.a * 0.2 + faces.b * 0.25));
  // Ledges are lit along their tops and dark beneath. They flatten out where the noise is too far off to show.
  vec2 strata = vec2(beds.g, faces.b);
  vec2 ledges = 1.0 + vec2(0.55, 1.0) * (smoothstep(0.46, 0.54, strata) - smoothstep(0.25, 0.75, strata));
  return mix(soilColor(), stone * (ledges.x * ledges.y * (0.65 + 0.7 * faces.a)), rock);
}
