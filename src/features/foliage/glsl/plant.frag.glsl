uniform float plantTranslucency;

varying vec4 vPlantTint;
varying vec3 vPlantShade;
flat varying float vPlantFade;

vec3 shiningThrough(vec3 toLight, vec3 toEye) {
  return 1.5 * plantTranslucency * vPlantTint.a * turfGlow(toLight, toEye);
}

vec3 matteResponse(vec3 normal, vec3 toLight, vec3 toEye) {
  return turfDiffuse(normal, toLight) + shiningThrough(toLight, toEye);
}
