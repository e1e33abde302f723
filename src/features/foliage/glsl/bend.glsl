// Bend, phase and frequency; and 0 to bend around the plant's origin, or 1 around the ground below each vertex.
attribute vec4 plantWind;
// The ground's rise along X and Z, how much of it the plant follows, and the plant's size in metres.
attribute vec4 plantStance;
// The tint, and how much of the sun a static shadow hides.
attribute vec4 plantTint;
// The first vertex of the plant's shape plus its variant over 128, the number of those vertices, how squarely the sun met
// it, and its cross-fade or, if it is blended, its reach in metres. A negative third number holds a tree's hidden
// heights instead, as TreeCollector.ts packs them.
attribute vec4 plantShape;

// PlantModel.ts describes a tree's four weights. Any other plant has one, which the GPU reads as (x, 0, 0, 1).
bool isTree(vec4 weight) {
  return weight.w < 1.0;
}

// Returns 0 for a tree's wood, and 1 for everything else.
float leafShare(vec4 weight) {
  return isTree(weight) && weight.z == 0.0 ? 0.0 : 1.0;
}

// Returns how far the wind moves a vertex of a tree that is `size` metres large. The trunk sways slowly, each limb
// faster and each leaf fastest. A gust changes how far they move, and never how fast.
vec3 swayTree(vec3 offset, vec4 weight, vec2 wind, float size, float phase, float rate) {
  vec3 along = vec3(wind.x, 0.0, wind.y);
  vec3 across = vec3(-wind.y, 0.0, wind.x);
  vec3 up = vec3(0.0, length(wind), 0.0);
  vec3 trunk = along * (0.55 + 0.3 * sway(1.2 * rate, phase)) + across * (0.14 * sway(0.8 * rate, 3.0 * phase));
  // The wave runs outward along the limb, so that its end lags.
  float limb = phase + weight.w - 0.2 * weight.y;
  vec3 branch = along * (0.45 + 0.35 * sway(2.4 * rate, limb)) + (up + 0.5 * across) * (0.4 * sway(3.1 * rate, limb + weight.w));
  float leaf = 9.0 * weight.z + 6.0 * dot(offset, vec3(1.1, 0.6, 0.8)) / size;
  vec3 flutter = (up + across) * sway(8.0 * rate, leaf) + along * sway(11.0 * rate, 1.7 * leaf);
  vec3 shift = size * (0.045 * weight.x * trunk + 0.026 * weight.y * branch + 0.004 * leafShare(weight) * flutter);
  // A trunk that leans gets lower, and no longer.
  shift.y -= 0.5 * dot(shift.xz, shift.xz) / size;
  return shift;
}

// Gives a vertex's offset from the plant's root, after the slope, the wind and whatever treads on it.
vec3 bendPlant(vec3 local, vec4 weight) {
  mat3 axes = mat3(instanceMatrix);
  vec3 offset = axes * local;
  vec3 foot = axes * vec3(local.x, 0.0, local.z);

  // Low parts follow the slope, so that a wide plant does not hover; a crown keeps its shape.
  float low = 1.0 - smoothstep(0.0, 2.0 * length(foot) + 1e-4, abs(offset.y - foot.y));
  float drop = (dot(plantStance.xy, foot.xz) - foot.y) * plantStance.z * low;

  float give = plantWind.x * weight.x;
  if (isTree(weight)) {
    // Only the roots and the lowest branches follow the slope.
    drop *= 1.0 - smoothstep(0.04, 0.25, abs(offset.y - foot.y) / plantStance.w);
    // A gust reaches the windward branches first.
    vec2 wind = windAt(instanceMatrix[3].xz + 0.5 * weight.y * offset.xz, patchesAt(instanceMatrix[3].xz)).xy;
    offset += swayTree(offset, weight, plantWind.x * wind, plantStance.w, plantWind.y, plantWind.z);
  } else if (give != 0.0) {
    vec3 wind = windAt(instanceMatrix[3].xz, patchesAt(instanceMatrix[3].xz));
    float rocking = sway(1.9 * plantWind.z, plantWind.y);
    float flutter = sway(4.3 * plantWind.z, plantWind.y + dot(offset, vec3(1.1, 0.6, 0.8)) / plantStance.w);
    vec3 push = vec3(wind.x, 0.0, wind.y) * (0.42 + 0.14 * rocking);
    push += vec3(-wind.y, 0.0, wind.x) * (0.05 * flutter) + vec3(0.0, 0.09 * flutter * length(wind.xy), 0.0);
    // A large plant does not give way to a walker as a fern does.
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
