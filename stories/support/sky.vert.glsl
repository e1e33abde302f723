varying vec3 vDirection;

void main() {
  vDirection = position;
  // On the far plane, wherever the camera is.
  gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
}
