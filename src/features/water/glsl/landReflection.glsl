// The land that the water reflects. LandPanorama.ts traces it, and describes the texture.

uniform sampler2D landMap;
// The mirrored eye from which it was traced, measured from the anchor.
uniform vec3 landOrigin;
uniform mat3 normalMatrix;

vec2 landPlace(vec3 direction) {
  float row = sqrt(max(normalize(direction).y, 0.0));
  return vec2(atan(direction.z, direction.x) / PI2 + 0.5, 0.5 * clamp(row, 0.5 / 128.0, 127.5 / 128.0));
}

float landDistance(vec4 details) {
  return 1.5 * pow(1.035, 255.0 * details.z);
}

// Returns the land's light along a ray from a point of the water, and how much of the sky it hides. `ambient` is the
// light that white, level ground would give off without the sun.
vec4 landReflection(vec3 point, vec3 ray, vec3 ambient) {
  // The first reading tells how far off the land is, and so where the ray meets it as seen from the origin.
  vec3 start = point - landOrigin;
  float level = max(length(ray.xz), 1e-3);
  float passed = dot(start.xz, ray.xz) / level;
  float guess = landDistance(textureLod(landMap, landPlace(ray) + vec2(0.0, 0.5), 0.0));
  vec2 place = landPlace(start + ray * max(guess - passed, 0.3 * abs(passed)) / level);
  vec4 land = textureLod(landMap, place, 0.0);
  vec4 details = textureLod(landMap, place + vec2(0.0, 0.5), 0.0);
  float range = max(landDistance(details) - passed, 0.0) / level;
  land.a *= smoothstep(0.6, 0.85, landDistance(details) / max(passed, 1e-3));

  vec3 normal = vec3(2.0 * details.x - 1.0, 0.0, 2.0 * details.y - 1.0);
  normal.y = sqrt(max(1.0 - dot(normal, normal), 0.0));
  land.rgb *= land.rgb;
  #ifdef SEASON
    land.rgb = seasonOfLand(land.rgb, normal.y);
  #endif
  vec3 light = ambient * (0.5 + 0.5 * normal.y);
  normal = normalize(normalMatrix * normal);
  vec3 viewRay = normalize(normalMatrix * ray) * range;
  #if NUM_DIR_LIGHTS > 0
    for (int index = 0; index < NUM_DIR_LIGHTS; index++) {
      float lit = max(dot(normal, directionalLights[index].direction), 0.0);
      #ifdef CSM_CASCADES
        // The cascades are one light.
        if (index > 0 && index < CSM_CASCADES) lit = 0.0;
      #endif
      #ifdef DAYLIGHT
        if (isDaylight(directionalLights[index].direction)) lit *= daylightShare(viewRay * 0.97 - vViewPosition);
      #endif
      light += directionalLights[index].color * lit * RECIPROCAL_PI;
    }
  #endif

  // Haze fades the land toward the sky's colour, so it is the same as letting the sky through.
  #if defined(DAYLIGHT)
    land.a *= exp(-daylightDepth(viewRay * mat3(viewMatrix), range));
  #elif defined(FOG_EXP2)
    land.a *= exp(-pow2(fogDensity * range));
  #elif defined(USE_FOG)
    land.a *= 1.0 - smoothstep(fogNear, fogFar, range);
  #endif
  return vec4(0.8 * land.rgb * light, land.a);
}
