// A node material's output is linear light: tone mapping and encoding come in a later pass.
#define linearToOutputTexel(color) (color)

void addHaze(inout vec4 gl_FragColor, vec3 viewPoint) {
  vec3 vHazeRay = viewPoint * mat3(viewMatrix);
  #include <fog_fragment>
}
