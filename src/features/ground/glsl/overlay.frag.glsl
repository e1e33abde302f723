// What an overlay adds to ground.frag.glsl. It has the normals of the ground that it lies on, and no relief map.

vec4 groundRelief() {
  return vec4(normalize(vGroundNormal), 0.0);
}

// A shader that writes its own depth gets no polygon offset, so this applies the same.
void offsetDepth() {
  #ifdef USE_LOGARITHMIC_DEPTH_BUFFER
    gl_FragDepth -= DEPTH_OFFSET * fwidth(gl_FragDepth) + 2e-7;
  #endif
}
