// For each mip level: what the colour is multiplied by, and the share of the cutoff at which the level is cut.
uniform vec4 coverLevels[14];
// The texture's size in texels, its anisotropy, and the width of the dither.
uniform vec4 coverTexture;

// Mipmaps blur thin leaves into the clear texels around them. This gives back the cover and the colour of the full size.
vec4 holdCover(vec4 color, vec2 uv) {
  vec2 texel = uv * coverTexture.xy;
  vec2 across = dFdx(texel);
  vec2 along = dFdy(texel);
  // These lengths are squared, and the logarithm is halved to make up for it.
  vec2 steps = vec2(dot(across, across), dot(along, along));
  float footprint = max(min(steps.x, steps.y), max(steps.x, steps.y) / (coverTexture.z * coverTexture.z));
  float level = min(0.5 * log2(max(footprint, 1.0)), 12.999);
  vec4 change = mix(coverLevels[int(level)], coverLevels[int(level) + 1], fract(level));

  // A level that is blurred to one even alpha would be all there or all gone. The dither is fixed to the texture.
  vec2 cell = floor(texel / min(vec2(exp2(floor(level))), coverTexture.xy / 8.0));
  float noise = fract(52.9829189 * fract(dot(cell, vec2(0.06711056, 0.00583715)))) - 0.5;
  float dither = 1.0 + coverTexture.w * min(level, 1.0) * noise;
  return vec4(color.rgb * change.rgb, color.a * dither / change.a);
}
