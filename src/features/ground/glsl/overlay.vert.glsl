// The tile's corner, from the anchor.
uniform vec3 overlayCorner;

varying vec3 vGroundPoint;
varying vec3 vGroundNormal;
centroid varying vec2 vCoverUv;

void passOverlay() {
  vGroundPoint = position + overlayCorner;
  vGroundNormal = normal;
  vCoverUv = uv;
}
