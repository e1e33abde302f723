void lightVertex(vec3 point, vec4 mvPosition, vec3 normal, Leaf leaf, out vec3 diffuse, out vec3 sheen) {
  #ifdef DAYLIGHT
    sunShare *= daylightShare(mvPosition.xyz);
  #endif
  diffuse = vec3(0.4 * skyShare + 0.6 * sunShare);
  sheen = vec3(0.0);
}
