varying vec4 vColor;

vec4 plantColor() {
  // Multisampling reads varyings outside the triangle, where they can be negative.
  return max(vColor, 0.0);
}
