// Packs up to three of the user's maps into one slice, as layerMaps.glsl describes it.

// For a colour slice these are the colour and the displacement. For a detail slice they are the normal, the roughness
// and the occlusion.
uniform sampler2D sourceMaps[3];
// For each source: 0 if it is absent, 1 if it is read as it is, and 2 if it holds data but is marked as sRGB.
uniform vec3 sourceModes;
uniform bool isDetail;
// A preset's slice fills in for the absent sources. Without a preset the slice is −1.
uniform mediump sampler2DArray presetMaps;
uniform float presetSlice;

varying vec2 vSliceUv;

vec4 readSource(sampler2D source, float mode, vec4 absent) {
  vec4 texel = texture(source, vSliceUv);
  return mode == 0.0 ? absent : mode == 1.0 ? texel : sRGBTransferOETF(texel);
}

void main() {
  vec4 base = isDetail ? vec4(0.5, 0.5, 1.0, 1.0) : vec4(1.0);
  if (presetSlice >= 0.0) base = texture(presetMaps, vec3(vSliceUv, presetSlice));
  vec4 first = readSource(sourceMaps[0], sourceModes.x, base);
  if (isDetail) {
    // These are the channels that three reads, so one image can hold both, as in glTF.
    float roughness = readSource(sourceMaps[1], sourceModes.y, base.zzzz).g;
    gl_FragColor = vec4(first.xy, roughness, readSource(sourceMaps[2], sourceModes.z, base.wwww).r);
  } else {
    // Without a displacement map, the brighter of two copies counts as the higher.
    float brightness = sqrt(dot(first.rgb, vec3(0.3, 0.6, 0.1)));
    gl_FragColor = vec4(first.rgb, readSource(sourceMaps[1], sourceModes.y, vec4(brightness)).r);
  }
}
