// Gives each plant its own moment of the year.

// Five moments from the latest to the earliest, each as the two halves of a step that yearTable.ts describes.
uniform vec4 plantYear[10];
// Whether snow settles on the plant, and the share of the snow's depth by which it sinks.
uniform vec4 plantSnow;

// Sets the varyings that meshes and impostors share, and returns the second half of the plant's step. `lead` is how far
// this vertex is ahead of the rest of its plant. A mesh and its impostor have only their root in common, and the
// impostor's is rounded, so the plant's own numbers are smooth noise at the root.
vec4 seasonOf(vec3 root, vec3 local, float lead) {
  vec2 place = (root.xz + wrappedAnchor) / 256.0;
  vec4 broad = textureLod(noiseMap, place, 0.0) - 0.5;
  vec4 own = textureLod(noiseMap, 2.0 * place.yx, 0.0) - 0.5;
  float moment = clamp(2.0 + 5.0 * own.a + 2.5 * broad.b + lead, 0.0, 3.999);
  int at = 2 * int(moment);
  vec4 hue = mix(plantYear[at], plantYear[at + 2], fract(moment));
  vec4 state = mix(plantYear[at + 1], plantYear[at + 3], fract(moment));
  // Less green makes the autumn's colour redder and deeper, and more makes it golden.
  float golden = clamp(3.6 * broad.a + 1.6 * own.g - 0.25 * lead, -1.0, 1.0) * plantHabit.y * state.w;
  vSeasonHue = hue * exp2(golden * vec4(0.16, 0.62, 0.15, 0.0));
  vSeasonPoint = vec4(local * plantHabit.w + 40.0 * own.gba, state.x);
  vSeasonLight = vec4(1.0, 1.0, 1.0, seasonWeather.x * plantSnow.x);
  return state;
}

// Returns a mesh's vertex, which sinks into snow and is laid low by the winter. `size` is the plant's, in metres.
vec3 seasonVertex(vec3 local, vec3 facing, vec4 weight, mat4 placement, float size) {
  #ifdef normal
    // A material with a shader hook has its normals in its own mesh's space.
    facing = facing * mat3(meshFromPlant);
  #endif
  vec3 root = placement[3].xyz;
  float scale = length(placement[1].xyz);
  bool isMarked = weight.w < 1.0;
  float isLeaf = isMarked ? float(weight.z > 0.0) : float(plantHabit.x > MARKED_LEAVES);
  // The top of a crown turns first, and each limb and each leaf has its own moment.
  float lead = 0.9 * (local.y * scale / size - 0.6) + (isMarked ? 0.7 * (weight.w + fract(7.0 * weight.z) - 1.0) : 0.0);
  vec4 state = seasonOf(root, local, lead);
  vSeasonMesh = vec4(normalize(mat3(placement) * facing + 1e-6).y, isLeaf, state.z, state.w);
  if (isMarked && isLeaf > 0.0) {
    // The whole leaf must agree on whether it is gone, so this leaves out `lead`.
    vec4 hue = vSeasonHue;
    float kept = clamp((1.3 * seasonOf(root, local, 0.0).x - weight.z) / 0.3, 0.0, 1.0);
    vSeasonHue = hue;
    vSeasonPoint.w = kept;
    if (kept == 0.0) return vec3(0.0);
  }

  local *= vec2(min(3.0 * state.y, 1.0), state.y).xyx;
  // The snow on a small plant is as patchy as that on the ground around it.
  if (vSeasonLight.a > 0.0 && (size < 3.0 || plantSnow.y > 0.0)) {
    float depth = snowDepthAt(root, vec3(0.0, 1.0, 0.0), patchesAt(root.xz), 0.0, 0.0);
    vSeasonLight.a *= smoothstep(-0.5, 0.2, depth);
    // What grows on a wall or a ceiling stays where it is.
    local.y -= plantSnow.y * SNOW_METRES * max(depth, 0.0) * step(0.75 * scale, placement[1].y) / scale;
  }
  return local;
}

// `local` is an impostor's corner in the model's space, and `along` how far up the tree it is. The tint is moved to the
// fragment shader, so that snow and bare wood can go without it.
void seasonCorner(vec3 root, vec3 local, float along, inout vec3 tint) {
  seasonOf(root, local, 0.9 * (along - 0.6));
  vSeasonLight.rgb = tint;
  tint = vec3(1.0);
}
