// Unless the blade is blended, alpha is the place across it.
varying vec4 vColor;

vec4 plantColor() {
  // Multisampling reads varyings outside the triangle, where they can be negative.
  vec4 color = max(vColor, 0.0);
  #ifndef BLEND
    #ifdef FAR
      // Streaks make a widened blade look like a tuft of thin ones.
      float gain = abs(fract(vColor.a + 0.25) - 0.5) - 0.25;
    #else
      // A near blade is shaded as if folded along its midrib.
      float gain = clamp(vColor.a, -0.16, 0.16);
    #endif
    // The colour is already tone-mapped and encoded, so the gain is scaled to about what it would be after those.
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
