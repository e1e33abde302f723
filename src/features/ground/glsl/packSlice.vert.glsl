varying vec2 vSliceUv;

void main() {
  vSliceUv = uv;
  gl_Position = vec4(position.xy, 0.0, 1.0);
}
