// Whether this pass draws the normals and the mask of leaves, and not the colour.
uniform bool bakesSurface;
// Whether the normals describe the crown's volume, and so are the same on both sides of a leaf.
uniform bool bakesVolume;
// Whether the leaves are left out.
uniform bool bakesBare;
uniform sampler2D sharpMap;

varying float vBakedLeaves;
varying vec3 vBakedNormal;
varying vec2 vBakedUv;

// `viewNormal` is three's, which is flipped on back faces and bent by a normal map.
vec4 bakedOutput(vec3 albedo, vec3 viewNormal) {
  if (bakesBare && vBakedLeaves > 0.5) discard;
  vec3 facing = normalize(bakesVolume ? vBakedNormal : viewNormal * mat3(viewMatrix));
  // The square root keeps dark colours precise in eight bits.
  return bakesSurface ? vec4(0.5 * facing + 0.5, vBakedLeaves) : vec4(sqrt(max(albedo, 0.0)), 1.0);
}

// This goes around the sampler, because an explicit level with anisotropic filtering can hang Mesa's llvmpipe.
vec4 sharpTexel() {
  return texelFetch(sharpMap, ivec2(fract(vBakedUv) * vec2(textureSize(sharpMap, 0))), 0);
}
