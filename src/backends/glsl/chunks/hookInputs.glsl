// What Sward gives to the hooks of any plant. Its names have no underscore, and the user's all get a prefix that has one.

// From the anchor's space to the terrain's.
uniform mat4 hookSpace;
uniform float hookTime;

vec3 hookRoot(vec3 point) {
  return (hookSpace * vec4(point, 1.0)).xyz;
}
