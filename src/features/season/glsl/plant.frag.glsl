// Colours and drops a plant's leaves, and lays snow on it, in the same way for meshes and impostors.

const vec3 PLANT_SNOW = vec3(0.84, 0.88, 0.93);
const vec3 BARE_TWIGS = vec3(0.115, 0.088, 0.068);

// Smooth noise in space, around 0 and mostly within ±0.5. Its bumps are about 3 units wide.
float seasonNoise(vec3 point) {
  point += 1.4 * sin(0.61 * point.yzx);
  return dot(sin(point), cos(1.13 * point.zxy)) / 3.0;
}

// Returns 1 on about `share` of the pixels and 0 on the rest. As `blur` nears 1, it returns `share` on all.
float inShare(float noise, float share, float blur) {
  return share <= 0.0 || share >= 1.0 ? share : mix(step(noise, share - 0.5), share, clamp(blur, 0.0, 1.0));
}

// Filtering merges twigs into blots. This noise, 0..1, breaks them up again into upright strokes about a pixel wide.
float twigGrain(float footprint) {
  vec3 stroke = floor(vSeasonPoint.xyz * vec3(1.0, 0.45, 1.0) * exp2(-floor(log2(0.8 * footprint + 1e-6))));
  return fract(52.9829189 * fract(dot(stroke, vec3(0.06711056, 0.3183099, 0.1583715))));
}

// `footprint` is the width of a pixel in metres.
vec3 turnLeaves(vec3 color, float footprint) {
  vec4 hue = vSeasonHue;
  if (hue.a <= 0.0) return color;
  float boughs = seasonNoise(1.1 * vSeasonPoint.xyz) * clamp(2.0 - footprint, 0.0, 1.0);
  hue *= clamp(1.0 + 2.5 * (1.0 - hue.a) * boughs, 0.0, 1.0 / hue.a);
  // Only a colour that is redder than it is green varies from bough to bough.
  hue.g *= exp2(0.7 * boughs * plantHabit.y * clamp(hue.r - hue.g, 0.0, 1.0));
  return min(color * (1.0 - hue.a) + dot(color, vec3(0.3, 0.6, 0.1)) * hue.rgb, max(color, 0.85));
}

// `upward` is the y of the normal. On leaves the snow lies in flat clumps, with dark gaps between them.
vec3 addSnow(vec3 color, float upward, float leaves, float footprint) {
  if (vSeasonLight.a <= 0.0) return color;
  vec3 point = vSeasonPoint.xyz;
  float clumps = seasonNoise(point * vec3(2.6, 6.5, 2.6)) * clamp(1.6 - 1.6 * footprint, 0.0, 1.0);
  float crumbs = seasonNoise(23.0 * point) * clamp(1.5 - 12.0 * footprint, 0.0, 1.0);
  float lead = upward + mix(0.3, 1.0, leaves) * clumps + 0.2 * crumbs - mix(1.2, 0.42 + 0.18 * leaves, sqrt(vSeasonLight.a));
  float softness = 0.04 + min(0.5 * footprint, 0.5);
  // White that is averaged into a pixel looks brighter than the same white in specks, so far trees get less.
  float strength = 1.0 - 0.4 * smoothstep(0.4, 1.5, footprint);
  return mix(color, PLANT_SNOW, strength * smoothstep(-softness, softness, lead) * min(10.0 * vSeasonLight.a, 1.0));
}

// Changes the colour of a mesh's pixel, or discards it.
void seasonPixel(inout vec4 color) {
  vec3 point = vSeasonPoint.xyz;
  float footprint = length(fwidth(point));
  vec3 light = max(vSeasonLight.rgb, 1e-4);
  vec3 albedo = color.rgb / light;
  float leaves = vSeasonMesh.y;
  float flowers = vSeasonMesh.z;
  float twigs = 0.0;

  if (plantHabit.x >= FLOWERING) {
    bool isPetal = albedo.r > 1.05 * albedo.g || albedo.b > 0.72 * albedo.g;
    if (isPetal && inShare(seasonNoise(7.0 * point), flowers, 0.0) > 0.5) leaves = 0.0;
    else if (isPetal && plantHabit.x == FLOWERING) discard;
    else if (isPetal) albedo = vec3(0.03, 0.085, 0.03) + dot(albedo, vec3(0.1)) * vec3(0.2, 0.6, 0.2);
  } else if (plantHabit.x == BUSH_LEAVES) {
    // Wood is brown or grey.
    leaves *= float(albedo.r < 1.45 * albedo.g && albedo.b < 0.8 * albedo.g);
  }
  albedo = mix(albedo, turnLeaves(albedo, footprint), leaves);

  if (plantHabit.x <= BUSH_LEAVES && flowers > 0.0) {
    float sprays = flowers * smoothstep(-0.15, 0.3, seasonNoise(2.2 * point));
    float blossom = inShare(seasonNoise(70.0 * point), 0.55 * sprays, 20.0 * footprint - 0.6);
    albedo = mix(albedo, vec3(0.86, 0.74, 0.74), blossom * leaves);
  }
  if (leaves > 0.0 && vSeasonPoint.w < 0.999) {
    bool isBush = plantHabit.x > MARKED_LEAVES;
    if (inShare(seasonNoise((isBush ? 40.0 : 21.0) * point), max(vSeasonPoint.w, 0.0), 0.0) < 0.5) {
      // A bush's model has few twigs, so thin lines of its leaves stay to stand for them.
      if (!isBush || abs(seasonNoise(point * vec3(30.0, 9.0, 30.0))) > 0.04) discard;
      albedo = BARE_TWIGS;
      twigs = 1.0;
    }
  } else if (plantHabit.x == MARKED_LEAVES && leaves == 0.0 && color.a < 0.99) {
    // Wood that is not opaque is a card of twigs.
    twigs = 1.0;
    float bareness = clamp(1.0 - vSeasonPoint.w, 0.0, 1.0);
    color.a *= mix(1.0, 0.3 + 0.95 * twigGrain(footprint), bareness * smoothstep(0.02, 0.08, footprint));
    albedo = mix(albedo, BARE_TWIGS, 0.5 * bareness);
  }
  float upward = plantHabit.z > 0.0 && !gl_FrontFacing ? -vSeasonMesh.x : vSeasonMesh.x;
  color.rgb = light * addSnow(albedo, mix(upward, 0.25, twigs), max(leaves, twigs), footprint);
}

// Changes a texel of an impostor. `bare` is the same texel of the tree without its leaves.
vec4 seasonTexel(vec4 albedo, vec4 surface, vec4 bare) {
  float footprint = length(fwidth(vSeasonPoint.xyz));
  vec3 color = albedo.rgb * albedo.rgb * mix(vec3(1.0), vSeasonLight.rgb, surface.a);
  color = mix(color, turnLeaves(color, footprint), surface.a * step(MARKED_LEAVES, plantHabit.x));
  float kept = 1.0;
  if (vSeasonPoint.w < 0.999) {
    // Leaves lie several deep, so a crown hides more than its share of them would.
    float cover = 1.0 - pow2(1.0 - max(vSeasonPoint.w, 0.0));
    kept = inShare(seasonNoise(3.5 * vSeasonPoint.xyz), cover, footprint - 1.0);
    color = mix(mix(bare.rgb * bare.rgb, BARE_TWIGS, 0.4), color, kept);
    albedo.a = mix(bare.a * (0.27 + 1.2 * twigGrain(footprint)), albedo.a, kept);
  }
  float upward = mix(0.25, 2.0 * surface.y - 1.0, kept);
  return vec4(sqrt(max(addSnow(color, upward, max(surface.a, 1.0 - kept), footprint), 0.0)), albedo.a);
}
