// A shader that writes its own depth gets no polygon offset, so this applies the same.
void offsetDepth() {
  #ifdef USE_LOGARITHMIC_DEPTH_BUFFER
    gl_FragDepth -= DEPTH_OFFSET * fwidth(gl_FragDepth) + 2e-7;
  #endif
}
