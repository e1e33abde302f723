uniform vec3 sunColor;
// The sum of all other lights, as they fall on level ground.
uniform vec3 skyColor;

void lightVertex(vec3 point, vec4 mvPosition, vec3 normal, Leaf leaf, out vec3 diffuse, out vec3 sheen) {
  vec3 sun = vec3(leaf.baked);
  #ifdef TURF
    // Far grass fades to dynamic lighting, so that it matches the ground behind it, which is never baked.
    vec3 toEye = isOrthographic ? vec3(0.0, 0.0, 1.0) : normalize(-mvPosition.xyz);
    vec3 afar = turfResponse(leaf.turf, leaf.turf, mat3(viewMatrix) * sunDirection, toEye, 1.0);
    sun = mix(sun, afar, smoothstep(8.0, 50.0, apparentDistance(point)));
  #endif
  #ifdef DAYLIGHT
    sun *= daylightShare(mvPosition.xyz);
  #endif
  diffuse = (sun * sunColor * sunShare + (skyColor + environmentLight(normal)) * skyShare) * RECIPROCAL_PI;
  sheen = vec3(0.0);
}
