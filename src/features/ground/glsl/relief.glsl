#ifdef RELIEF_MAP
  uniform sampler2D reliefMap;
  // xy is the tile's size in steps between texels. z is the least mip level.
  uniform vec3 reliefScale;
#endif

// Just before a tile is replaced by its parent, its maps blur to the parent's detail.
float leastMipLevel() {
  #ifdef RELIEF_MAP
    return reliefScale.z;
  #else
    return 0.0;
  #endif
}

// Returns the ground's unit normal at this pixel, in the ground's space, and its curvature: −1 in a deep hollow, 0 on
// a plane and 1 on a sharp crest. Call it once, outside any branch.
vec4 groundRelief() {
  #ifdef RELIEF_MAP
    vec2 texel = vCoverUv * reliefScale.xy;
    float level = max(log2(max(length(dFdx(texel)), length(dFdy(texel))) + 1e-6) - 0.5, reliefScale.z);
    vec4 relief = (textureLod(reliefMap, (texel + 0.5) / vec2(textureSize(reliefMap, 0)), level) * 255.0 - 128.0) / 127.0;
    return vec4(normalize(relief.xyz), relief.w);
  #else
    return vec4(normalize(vGroundNormal), 0.0);
  #endif
}

// A hollow sees less of the sky than a crest, and its ground is damper.
void shadeHollows() {
  #ifdef RELIEF_MAP
    surface.occlusion *= 1.0 - 0.45 * max(spot.hollow, 0.0);
    surface.color *= 1.0 - 0.2 * spot.hollow;
  #endif
}
