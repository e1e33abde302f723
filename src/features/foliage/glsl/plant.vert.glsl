attribute vec4 bendWeight;

// The tint, and 0 for a tree's wood or else 1.
varying vec4 vPlantTint;
varying vec2 vPlantShade;
flat varying float vPlantFade;

vec3 movePlantVertex(vec3 local) {
  vPlantTint = vec4(tintOf(bendWeight), leafShare(bendWeight));
  vPlantShade = vec2(cloudAt(instanceMatrix[3].xz), plantTint.a);
  vPlantFade = plantShape.w;
  return inverse(mat3(instanceMatrix)) * bendPlant(local, bendWeight);
}
