uniform sampler2D cardMap;

varying vec4 vColor;
varying vec3 vTipColor;
varying vec4 vCard;

vec4 plantColor() {
  vec4 texel = texture(cardMap, vCard.xy);
  float rise = clamp(vCard.z, 0.0, 1.0);
  vec3 color = mix(vColor.rgb, vTipColor, rise * rise) * (1.0 - vCard.w * (1.0 - rise) * (1.0 - rise));
  return texel * max(vec4(color, vColor.a), 0.0);
}
