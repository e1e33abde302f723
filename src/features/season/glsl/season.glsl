// What the season changes in the canopy and in the colour of grass. The ground's shader and the plants' both have it.

#ifdef CANOPY
  // The share of its leaves that each kind of tree has, in the order of the canopy's channels.
  uniform vec4 crownLeaves[16];
  // The mean of those shares, and the number of images that hold the kinds.
  uniform vec4 crownSummary;

  // canopy.glsl defines these.
  float canopyLevelAt(vec3, float);
  vec4 canopyAt(vec2, float, float);

  // Returns the share of their leaves that the trees around a point have.
  float leavesAround(vec3 point) {
    if (crownSummary.x > 0.999) return 1.0;
    // A coarser level reaches as far as the trees' shadows do.
    float level = max(canopyLevelAt(point, 0.0), 2.0);
    vec2 sum = 0.01 * vec2(crownSummary.x, 1.0);
    for (int image = 0; image < int(crownSummary.y); image++) {
      vec4 areas = canopyAt(point.xz, level, float(image + 1));
      sum += vec2(dot(areas, crownLeaves[image]), dot(areas, vec4(1.0)));
    }
    return sum.x / sum.y;
  }

  // Returns the share of their summer's shade that they give. Bare branches keep a little.
  float seasonShade(vec3 point) {
    return mix(0.3, 1.0, leavesAround(point));
  }

  // Returns how much of the ground four kinds of tree hide, as shares of what they hide in the summer.
  vec4 seasonCrowns(int image) {
    return mix(vec4(0.4), vec4(1.0), crownLeaves[image]);
  }
#endif

#ifdef HAS_SURFACE
  // The season's ground.frag.glsl defines this.
  vec3 seasonTurf(vec3, int);
#endif

// Gives grass the season's colour. In `hue`, alpha is that colour's share. Dry patches and early blades turn first.
vec3 turnGrass(vec3 color, vec4 hue, vec2 patches, float earliness) {
  float lead = dot(patches - 0.5, vec2(3.2, 3.0)) + earliness;
  hue *= clamp(1.0 + (1.0 - hue.a) * lead, 0.0, 1.0 / max(hue.a, 1e-3));
  return color * (1.0 - hue.a) + dot(color, vec3(0.3, 0.6, 0.1)) * hue.rgb;
}
