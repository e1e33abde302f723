// Two levels of detail compare this one number from opposite sides, so each pixel belongs to exactly one of them.
float crossFadeNoise() {
  return fract(52.9829189 * fract(dot(floor(gl_FragCoord.xy), vec2(0.06711056, 0.00583715))));
}

// A mesh keeps the pixels whose noise lies between `fade` and `fade + 1`, so 0 keeps all, and -1 and 1 keep none.
bool isFadedOut(float fade) {
  return floor(crossFadeNoise() - fade) != 0.0;
}
