attribute vec4 bendWeight;

// The tint, and 0 for a tree's wood or else 1.
varying vec4 vPlantTint;
// The cloud and the static shade that hide the sun, and a factor on the sky's light.
varying vec3 vPlantShade;
flat varying float vPlantFade;

vec3 movePlantVertex(vec3 local) {
  vec4 tint = tintOf(bendWeight, (instanceMatrix * vec4(local, 1.0)).xyz);
  vPlantTint = vec4(tint.rgb, leafShare(bendWeight));
  vec2 hidden = canopyShadeAt(instanceMatrix[3].xyz, plantStance.w);
  vPlantShade = vec3(cloudAt(instanceMatrix[3].xz), mix(plantTint.a, 1.0, hidden.x), tint.a * (1.0 - hidden.y));
  vPlantFade = plantShape.w;
  #ifdef SEASON
    local = seasonVertex(local, normal, bendWeight, instanceMatrix, plantStance.w);
  #endif
  return inverse(mat3(instanceMatrix)) * bendPlant(local, bendWeight);
}
