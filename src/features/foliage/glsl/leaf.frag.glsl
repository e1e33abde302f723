uniform sampler2D leafMap;
uniform sampler2D leafAlphaMap;

varying vec4 vLeafColor;
varying vec2 vLeafUv;
flat varying float vLeafFade;

vec4 plantColor() {
  vec4 color = max(vLeafColor, 0.0);
  #ifdef LEAF_MAP
    color *= texture(leafMap, vLeafUv);
  #endif
  #ifdef LEAF_ALPHA_MAP
    color.a *= texture(leafAlphaMap, vLeafUv).g;
  #endif
  #ifdef HOLDS_COVER
    color = holdCover(color, vLeafUv);
  #endif
  #ifdef SEASON
    seasonPixel(color);
  #endif
  #if !defined(BLEND) && !defined(SHADOW_PASS)
    if (isFadedOut(vLeafFade)) discard;
  #endif
  return color;
}
