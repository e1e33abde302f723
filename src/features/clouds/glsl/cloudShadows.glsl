uniform sampler2D cloudMap;
// Repeats per metre, the anchor's place in a repeat, and how dark the clouds are.
uniform vec4 cloudPlace;
// The weights of the map's red and blue, and the values between which a cloud's shadow comes on.
uniform vec4 cloudShape;

float cloudAt(vec2 point) {
  float value = dot(textureLod(cloudMap, fract(point * cloudPlace.x + cloudPlace.yz), 0.0).rb, cloudShape.xy);
  return cloudPlace.w * (1.0 - smoothstep(cloudShape.z, cloudShape.w, value));
}
