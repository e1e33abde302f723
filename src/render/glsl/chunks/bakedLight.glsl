uniform vec3 sunColor;
// All other light, as it falls on level ground.
uniform vec3 skyColor;

void lightVertex(vec3 point, vec4 mvPosition, vec3 normal, Leaf leaf, out vec3 diffuse, out vec3 sheen) {
  diffuse = (sunColor * (leaf.baked * sunShare) + (skyColor + environmentLight(normal)) * skyShare) * RECIPROCAL_PI;
  sheen = vec3(0.0);
}
