// Far blades are never blended, so their alpha counts streaks across them instead.
varying vec4 vColor;

vec4 plantColor() {
  // Multisampling reads varyings outside the triangle, where they can be negative.
  vec4 color = max(vColor, 0.0);
  #ifdef FAR
    // A widened blade is then a tuft of thin ones, and no block.
    float streak = abs(fract(vColor.a + 0.25) - 0.5) - 0.25;
    // About what the same change of light comes to, once it is encoded and tone-mapped.
    #ifdef VERTEX_SRGB
      streak *= 0.46;
    #endif
    #ifdef VERTEX_TONE_MAPPING
      streak *= 1.7 - 1.5 * color.g;
    #endif
    color.rgb += color.rgb * streak;
  #endif
  return color;
}
