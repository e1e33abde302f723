// Unless the blade is blended, alpha is the place across it.
varying vec4 vColor;

vec4 plantColor() {
  // Multisampling reads varyings outside the triangle, where they can be negative.
  vec4 color = max(vColor, 0.0);
  #ifndef BLEND
    #ifdef FAR
      // Streaks make a widened blade a tuft of thin ones, and no block.
      float gain = abs(fract(vColor.a + 0.25) - 0.5) - 0.25;
    #else
      // A near one is folded along its midrib.
      float gain = clamp(vColor.a, -0.16, 0.16);
    #endif
    // About what the same change of light comes to, once it is encoded and tone-mapped.
    #ifdef VERTEX_SRGB
      gain *= 0.46;
    #endif
    #ifdef VERTEX_TONE_MAPPING
      gain *= 1.7 - 1.5 * color.g;
    #endif
    color.rgb += color.rgb * gain;
  #endif
  return color;
}
