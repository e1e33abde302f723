attribute float bendWeight;
// Bend, phase and frequency, and the plant's place in its gradient.
attribute vec4 plantWind;
// The ground's rise along X and Z, how much of it the plant follows, and the plant's size in metres.
attribute vec4 plantStance;

// 0 bends around the plant's origin, and 1 around the ground below each vertex.
uniform float bendsFromGround;

varying vec3 vPlantTint;

vec3 movePlantVertex(vec3 local) {
  vPlantTint = tintAt(plantWind.w);
  mat3 axes = mat3(instanceMatrix);
  vec3 offset = axes * local;
  vec3 foot = axes * vec3(local.x, 0.0, local.z);

  // Low parts follow the slope, so that a wide plant does not hover; a crown keeps its shape.
  float low = 1.0 - smoothstep(0.0, 2.0 * length(foot) + 1e-4, abs(offset.y - foot.y));
  float drop = (dot(plantStance.xy, foot.xz) - foot.y) * plantStance.z * low;

  float give = plantWind.x * bendWeight;
  if (give != 0.0) {
    vec3 wind = windAt(instanceMatrix[3].xz);
    float rocking = sway(1.9 * plantWind.z, plantWind.y);
    float flutter = sway(4.3 * plantWind.z, plantWind.y + dot(offset, vec3(1.1, 0.6, 0.8)) / plantStance.w);
    vec3 push = vec3(wind.x, 0.0, wind.y) * (0.42 + 0.14 * rocking);
    push += vec3(-wind.y, 0.0, wind.x) * (0.05 * flutter) + vec3(0.0, 0.09 * flutter * length(wind.xy), 0.0);
    vec3 pivot = foot * bendsFromGround;
    vec3 arm = offset - pivot;
    vec3 bent = arm + push * (give * length(arm));
    offset = pivot + bent * (length(arm) / (length(bent) + 1e-6));
  }
  offset.y += drop;
  return inverse(axes) * offset;
}
