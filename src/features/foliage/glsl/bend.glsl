// Bend, phase and frequency; and 0 to bend around the plant's origin, or 1 around the ground below each vertex.
attribute vec4 plantWind;
// The ground's rise along X and Z, how much of it the plant follows, and the plant's size in metres.
attribute vec4 plantStance;
// The tint, and how much of the sun a static shadow hides.
attribute vec4 plantTint;
// The first vertex of the plant's shape plus its variant over 128, the number of those vertices, how squarely the sun met
// it, and its reach in metres.
attribute vec4 plantShape;

// Gives a vertex's offset from the plant's root, after the slope, the wind and whatever treads on it.
vec3 bendPlant(vec3 local, float weight) {
  mat3 axes = mat3(instanceMatrix);
  vec3 offset = axes * local;
  vec3 foot = axes * vec3(local.x, 0.0, local.z);

  // Low parts follow the slope, so that a wide plant does not hover; a crown keeps its shape.
  float low = 1.0 - smoothstep(0.0, 2.0 * length(foot) + 1e-4, abs(offset.y - foot.y));
  float drop = (dot(plantStance.xy, foot.xz) - foot.y) * plantStance.z * low;

  float give = plantWind.x * weight;
  if (give != 0.0) {
    vec3 wind = windAt(instanceMatrix[3].xz, patchesAt(instanceMatrix[3].xz));
    float rocking = sway(1.9 * plantWind.z, plantWind.y);
    float flutter = sway(4.3 * plantWind.z, plantWind.y + dot(offset, vec3(1.1, 0.6, 0.8)) / plantStance.w);
    vec3 push = vec3(wind.x, 0.0, wind.y) * (0.42 + 0.14 * rocking);
    push += vec3(-wind.y, 0.0, wind.x) * (0.05 * flutter) + vec3(0.0, 0.09 * flutter * length(wind.xy), 0.0);
    // A tree does not give way to a walker as a fern does.
    vec2 pressed = trampleAt(instanceMatrix[3].xz + 0.5 * offset.xz) * min(1.0, 1.5 / plantStance.w);
    push += 2.0 * vec3(pressed.x, -0.35 * length(pressed), pressed.y);
    vec3 pivot = foot * plantWind.w;
    vec3 arm = offset - pivot;
    vec3 bent = arm + push * (give * length(arm));
    offset = pivot + bent * (length(arm) / (length(bent) + 1e-6));
  }
  offset.y += drop;
  #ifdef HOOKS
    offset += hookShift(offset, instanceMatrix[3].xyz, local.y / hookHeight(plantShape.x), 1.0);
  #endif
  return offset;
}
