// What the three kinds of lighting share. Each then defines
//   void lightVertex(vec3 point, vec4 mvPosition, vec3 normal, Leaf leaf, out vec3 diffuse, out vec3 sheen)
// which gives the light to multiply the albedo by, and the sheen to add. Normals are in view space.

// Three wrote its lights for the fragment stage. Under `<Daylight>`, they also bring the shade of clouds and mountains.
#define dFdx(value) (0.0 * (value))
#define dFdy(value) (0.0 * (value))
#ifndef SHADOW_PASS
  #include <lights_pars_begin>
#endif

uniform sampler2D environmentProbe;

struct Leaf {
  // The normal of the leaf's own face, for its sheen.
  vec3 face;
  // The normal of the ground under it, for grass.
  vec3 turf;
  // For grass, `turfResponse`'s exposure.
  float translucency;
  float gloss;
  // 0..1: how squarely the sun met the plant when its tile was built.
  float baked;
};

vec3 environmentLight(vec3 viewNormal) {
  #ifndef ENVIRONMENT
    return vec3(0.0);
  #endif
  vec3 normal = (vec4(viewNormal, 0.0) * viewMatrix).xyz;
  normal /= abs(normal.x) + abs(normal.y) + abs(normal.z);
  vec2 place = normal.y >= 0.0 ? normal.xz : (1.0 - abs(normal.zx)) * (step(0.0, normal.xz) * 2.0 - 1.0);
  return textureLod(environmentProbe, place * 0.5 + 0.5, 0.0).rgb;
}
