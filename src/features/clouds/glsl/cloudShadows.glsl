uniform sampler2D cloudMap;
// Repeats per metre, the anchor's place in a repeat, and how dark the clouds are.
uniform vec4 cloudPlace;
// The map's red at which a shadow starts, the change in red over which it comes on, and the mip level to read.
uniform vec4 cloudShape;

float cloudAt(vec2 point) {
  float red = textureLod(cloudMap, fract(point * cloudPlace.x + cloudPlace.yz), cloudShape.z).r;
  return cloudPlace.w * smoothstep(0.0, 1.0, (red - cloudShape.x) / cloudShape.y);
}
