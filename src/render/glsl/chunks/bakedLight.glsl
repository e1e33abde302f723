uniform vec3 sunColor;
// All other light, as it falls on level ground.
uniform vec3 skyColor;

void lightVertex(vec3 point, vec4 mvPosition, vec3 normal, Leaf leaf, out vec3 diffuse, out vec3 sheen) {
  vec3 sun = sunColor * (leaf.baked * sunShare);
  #ifdef TURF
    sun *= grazingTint(isOrthographic ? leaf.turf.z : dot(leaf.turf, normalize(mvPosition.xyz)));
  #endif
  diffuse = (sun + (skyColor + environmentLight(normal)) * skyShare) * RECIPROCAL_PI;
  sheen = vec3(0.0);
}
