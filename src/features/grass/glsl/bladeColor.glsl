// One vertex of a blade, as its colour needs it.
struct BladeVertex {
  vec3 point;
  // The normal of the blade's own face, and 0..1 how much of that it shows.
  vec3 face;
  float near;
  // It is 1 for a blade of its own width, and falls as the blade widens to replace thinned neighbours.
  float closeness;
  // How far up the blade it is, and how much of it is straw.
  float t;
  float dryness;
  float gust;
  float pressed;
};

vec3 bladeColor(BladeVertex vertex, vec4 mvPosition, Blade blade, Grass grass, BladeLod lod) {
  vec3 turf = normalize(normalMatrix * blade.ground);
  Leaf leaf = Leaf(vec3(0.0), turf, 0.0, 0.1 * vertex.near, blade.facingSun);
  #ifdef FLAT_BLADES
    vec3 normal = turf;
    const float rise = TURF_RISE;
    float own = 0.3 * vertex.closeness;
  #else
    // Unwidened blades keep their look to the end of a short range.
    float own = vertex.closeness * mix(vertex.closeness, 1.0, lod.contrast);
    // Blades lean out of their clump, so this lights it as a dome.
    vec3 normal = turf + normalize(normalMatrix * blade.forward) * (0.6 * own);
    #ifndef FAR
      leaf.face = normalize(normalMatrix * vertex.face);
      normal += leaf.face * (0.3 * vertex.near);
    #endif
    // Far blades stand for a whole tuft, whose dark roots are mostly hidden. One triangle spans less of the range too,
    // since midway between a dark root and a pale tip lies grey.
    float rise = mix(TURF_RISE + (vertex.t - 0.4) * 0.1, vertex.t, own * (0.6 + 0.4 * vertex.near));
    // Flattened grass lies open to the light.
    rise = mix(rise, 0.8, 0.7 * vertex.pressed);
  #endif
  leaf.translucency = min(0.08 + 0.92 * pow2(rise / TURF_RISE), 1.15 + 0.6 * vertex.near);
  setShade(cloudAt(blade.root.xz), blade.shade);
  addShade(canopyShadeAt(blade.root, 0.0));
  vec3 light;
  vec3 sheen;
  lightVertex(lightingPoint(vertex.point, blade), mvPosition, normalize(normal), leaf, light, sheen);

  vec3 color = baseColor(blade, grass, lod, own, vertex.dryness, mix(grass.rootColor, grass.tipColor, rise * rise));
  // Roots lie in shade, and so do short blades among tall ones.
  float exposure = 1.0 - grass.rootShade * pow2(1.0 - rise);
  exposure *= 1.0 + grass.rootShade * sqrt(own) * 0.7 * clamp(blade.stature - 1.0, -0.4, 0.4);
  // Looking down, the eye sees past the tips to those roots, the less so the denser the grass. This evens that out.
  float depth = min(lod.steepness * min(0.14 / (grass.hiddenBelow + 1e-3), 1.0), 0.37);
  exposure *= 1.0 + 14.5 * grass.rootShade * own * (1.25 - rise) * depth * depth;
  light = light * gustTint(vertex.gust) * exposure;
  #ifdef HOOKS
    color = hookLit(color, light);
  #else
    color *= light;
  #endif
  #if !defined(FAR) && !defined(FLAT_BLADES)
    color += sheen * pow2(vertex.t);
  #endif
  return color;
}
