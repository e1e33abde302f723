varying vec4 vColor;
#ifndef FAR
  varying vec4 vDetail;
#endif

vec4 plantColor() {
  // Multisampling reads varyings outside the triangle, where they can be negative.
  #if defined(FAR) || defined(FLAT_BLADES)
    return max(vColor, 0.0);
  #else
    float midrib = 1.0 + 0.07 * clamp(vDetail.w * 6.0, -1.0, 1.0);
    return max(vec4(vColor.rgb * midrib + vDetail.rgb, vColor.a), 0.0);
  #endif
}
