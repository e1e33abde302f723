// The tile's corner, from the anchor, and one over its size.
uniform vec4 groundTile;

varying vec3 vGroundPoint;
varying vec3 vGroundNormal;
varying vec2 vCoverUv;

void passGround() {
  vGroundPoint = position + vec3(groundTile.x, 0.0, groundTile.y);
  vGroundNormal = normal;
  vCoverUv = position.xz * groundTile.zw;
}
