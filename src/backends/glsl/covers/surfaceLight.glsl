// Lights `surface` as a matte material, with a highlight where it is smooth.

uniform mat3 normalMatrix;

// Grass has a light model of its own, so the relief, gloss and cracks of what lies under it do not show.
// `meshNormal` is in view space, as the result is.
vec3 surfaceNormal(vec3 meshNormal) {
  #if defined(ONLY_TURF) && !defined(CANOPY) && !defined(RELIEF_MAP)
    return meshNormal;
  #elif defined(ONLY_TURF) && !defined(CANOPY)
    return normalize(normalMatrix * spot.normal);
  #else
    return normalize(normalMatrix * mix(surface.normal, spot.normal, surface.turf));
  #endif
}

vec3 matteResponse(vec3 normal, vec3 toLight, vec3 toEye) {
  vec3 response = vec3(max(dot(normal, toLight), 0.0));
  #ifndef ONLY_TURF
    // This is GGX with Kelemen's visibility. It is divided by the colour, which the caller multiplies in.
    vec3 halfway = normalize(toLight + toEye);
    float along = max(dot(halfway, toLight), 0.1);
    float spread = pow4(max(surface.roughness, 0.15));
    float highlight = spread / pow2(pow2(dot(normal, halfway)) * (spread - 1.0) + 1.0) * 0.25 / (along * along);
    highlight *= (0.04 + pow4(1.0 - along) * (1.0 - along)) * min(2.0 - 2.0 * surface.roughness, 1.0);
    response *= 1.0 + highlight / max(surface.color, 1e-3);
  #endif
  return mix(response, turfResponse(normal, normal, toLight, toEye, 1.0), surface.turf);
}

// Hands the finished surface to three's lighting. Call it after `color_fragment`.
void lightSurface(inout vec3 diffuse, inout vec3 emissive) {
  #ifdef GROUND_HOOKS
    emissive += turfEmissive * surface.turf;
  #endif
  setShade(cloudAt(spot.position.xz), surface.shade);
  skyShare *= surface.occlusion;
  diffuse *= surface.color;
}
