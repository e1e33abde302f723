// The tile's corner, from the anchor.
uniform vec3 overlayCorner;

varying vec3 vGroundPoint;
varying vec3 vGroundNormal;
centroid varying vec2 vCoverUv;

void passOverlay() {
  vGroundPoint = position + overlayCorner;
  vGroundNormal = normal;
  vCoverUv = uv;
  // The polygon offset does nothing for ground that faces the camera, so it is also drawn a few depth steps nearer.
  #ifdef USE_REVERSED_DEPTH_BUFFER
    gl_Position.z *= 1.0 + 2e-6;
  #else
    gl_Position.z -= 5e-7 * gl_Position.w;
  #endif
}
