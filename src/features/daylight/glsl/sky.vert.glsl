varying vec3 vDirection;

void main() {
  vec2 corner = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
  vec2 zoom = vec2(projectionMatrix[0].x, projectionMatrix[1].y);
  // An orthographic camera would see one point of the sky, so it gets a narrow perspective view of it.
  vec2 slope = isOrthographic ? 0.3 * corner * abs(zoom.y) / zoom : (corner + projectionMatrix[2].xy) / zoom;
  vDirection = vec3(slope, -1.0) * mat3(viewMatrix);
  #ifdef USE_REVERSED_DEPTH_BUFFER
    gl_Position = vec4(corner, 0.0, 1.0);
  #else
    gl_Position = vec4(corner, 1.0, 1.0);
  #endif
}
