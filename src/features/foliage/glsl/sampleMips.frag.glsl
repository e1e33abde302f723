// Each square of the target holds one mip level's texels at the points of `uvs`.

// The UV of `map`, and that of `alphaMap`.
uniform sampler2D uvs;
uniform sampler2D map;
uniform sampler2D alphaMap;
uniform bool hasMap;
uniform bool hasAlphaMap;
// How many levels coarser `map` is read than `alphaMap`, if their sizes differ.
uniform float mapLevelOffset;

void main() {
  int side = textureSize(uvs, 0).x;
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec4 uv = texelFetch(uvs, pixel % side, 0);
  float level = float(pixel.y / side);
  vec4 color = hasMap ? textureLod(map, uv.xy, level > 0.0 ? level + mapLevelOffset : 0.0) : vec4(1.0);
  if (hasAlphaMap) color.a *= textureLod(alphaMap, uv.zw, level).g;
  // The square root keeps dark colours precise in eight bits.
  gl_FragColor = vec4(sqrt(color.rgb), color.a);
}
