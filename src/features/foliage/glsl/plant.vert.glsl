attribute float bendWeight;

varying vec3 vPlantTint;
varying vec2 vPlantShade;

vec3 movePlantVertex(vec3 local) {
  vPlantTint = plantTint.rgb;
  vPlantShade = vec2(cloudAt(instanceMatrix[3].xz), plantTint.a);
  return inverse(mat3(instanceMatrix)) * bendPlant(local, bendWeight);
}
