// Colours a tile of the ground from its cover map.

uniform mediump sampler2DArray coverMap;
uniform float coverSharpness[COVER_SLOTS];

varying vec3 vGroundPoint;
varying vec3 vGroundNormal;
// An overlay's cover map is an atlas, and multisampling must not read it beyond a triangle's edge.
#ifdef OVERLAY
  centroid varying vec2 vCoverUv;
#else
  varying vec2 vCoverUv;
#endif

// relief.glsl defines these.
vec4 groundRelief();
float leastMipLevel();

vec2 coverUv;
// The most that an edge may be sharpened, so that it stays about a pixel wide.
float steepestEdge;
// The four slots that were read last, and which of the map's images holds them.
vec4 coverTexel;
int coverImage = -1;

float coverAt(int slot) {
  if (slot / 4 != coverImage) {
    coverImage = slot / 4;
    coverTexel = textureLod(coverMap, vec3(coverUv, float(coverImage)), leastMipLevel());
  }
  return clamp(0.5 + (coverTexel[slot % 4] - 0.5) * min(coverSharpness[slot], steepestEdge), 0.0, 1.0);
}

void shadeGround() {
  vec4 relief = groundRelief();
  findSpot(vGroundPoint, relief.xyz, -relief.w);

  float size = float(textureSize(coverMap, 0).x);
  coverUv = (vCoverUv * (size - 1.0) + 0.5) / size;
  steepestEdge = max(1.5 / (size * length(fwidth(vCoverUv)) + 1e-6), 1.0);
  #ifdef OVERLAY
    surface.color = vec3(0.0);
    blendCovers(false);
    surface.color /= max(coverOpacity, 1e-4);
    surface.turf /= max(coverOpacity, 1e-4);
  #else
    blendCovers(true);
  #endif
  #ifdef SEASON
    seasonGround();
  #endif
  #if defined(CANOPY) && defined(CANOPY_IMAGES)
    paintCanopy();
  #endif
}
