// Whether this pass draws the normals and the mask of leaves, and not the colour.
uniform bool bakesSurface;
// Whether the normals describe the crown's volume, and so are the same on both sides of a leaf.
uniform bool bakesVolume;

varying float vBakedLeaves;
varying vec3 vBakedNormal;

// `viewNormal` is three's, which is flipped on back faces and bent by a normal map.
vec4 bakedOutput(vec3 albedo, vec3 viewNormal) {
  vec3 facing = normalize(bakesVolume ? vBakedNormal : viewNormal * mat3(viewMatrix));
  // The square root keeps dark colours precise in eight bits.
  return bakesSurface ? vec4(0.5 * facing + 0.5, vBakedLeaves) : vec4(sqrt(max(albedo, 0.0)), 1.0);
}

#ifdef BAKES_SHARPLY
  #undef texture2D
  #define texture2D(map, uv) textureLod(map, uv, 1.0)
#endif
