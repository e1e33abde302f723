// The state of the ground's shader. It is declared before the environment, so that extensions can use it too.

// An extension tests this, since it is also included in the vertex shader.
#define HAS_SURFACE

// Where the pixel lies, and the noise there.
struct Spot {
  // In the ground's space, measured from the anchor.
  vec3 position;
  // How the position changes from one pixel to the next.
  vec3 dx;
  vec3 dy;
  // The normal of the land, without the relief of its materials.
  vec3 normal;
  // 1 in a hollow, 0 on even ground and −1 on a crest.
  float hollow;
  // The horizontal position at which to read the noise, in metres.
  vec2 point;
  float apparent;
  vec2 patches;
  // Where to read noise whose repeats are 32 m wide, and that noise around 0, in patches of about 4 m and 1 m. Only
  // `blendCovers` reads it, and not for ONLY_TURF.
  vec2 coarsePlace;
  vec2 coarse;
  // Noise around 0 in regions about 150, 700 and 100 m wide. It is 0 near the viewer.
  vec3 regions;
  // A brightness factor near 1.
  float grain;
  // Another, for the grit and small stones that only the nearest ground shows.
  float grit;
  // Noise around 0, which shows fallen blades near by and tufts far off.
  float thatch;
} spot;

// What lies on the ground there. Each cover is blended over it in turn, and then it is lit.
struct Surface {
  vec3 color;
  // In the ground's space. It need not have a length of 1.
  vec3 normal;
  float roughness;
  // 1 in the open, and less in cracks, in hollows and under trees.
  float occlusion;
  // 0..1: how high the material stands here, and how much that counts when another is blended over it.
  float height;
  float relief;
  // The share of the pixel that is lit as grass.
  float turf;
  // The share of the sun that static shadows hide.
  float shade;
} surface;

// The share of the pixel that the covers hide. An overlay lets the user's own material show through the rest.
float coverOpacity = 0.0;

void layColor(vec3 color, float share) {
  surface.color = mix(surface.color, color, share);
  coverOpacity = mix(coverOpacity, 1.0, share);
}
