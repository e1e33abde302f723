// Whether the draw's vertices are both wood and leaves. Wood that is a part of its own is given no tint to begin with.
uniform bool plantMixesWood;
uniform float plantTranslucency;

// Returns what multiplies a vertex's colour in rgb, and what multiplies the sky's light on it in a. Seen from below, a
// tree's leaves pass on the sky's light and turn it yellower, so that a crown glows even in its own shadow.
vec4 tintOf(vec4 weight, vec3 point) {
  float overhead = -normalize(eyePosition.xyz - point * eyePosition.w).y;
  float through = isTree(weight) ? plantTranslucency * leafShare(weight) * smoothstep(0.05, 0.6, overhead) : 0.0;
  vec3 tint = plantMixesWood ? mix(vec3(1.0), plantTint.rgb, leafShare(weight)) : plantTint.rgb;
  return vec4(tint * (1.0 + through * vec3(0.6, 0.1, -0.7)), 1.0 + 3.2 * through);
}
