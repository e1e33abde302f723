// What the season does to blades and cards.

// The blade's colour is worked out after its shape, from these.
vec2 seasonPatches;
float seasonEarliness;

// Flattens a blade in the winter, and buries it in snow. `widening` is the number of blades that it stands for.
void seasonBlade(inout float height, inout float droop, vec3 root, vec3 groundNormal, vec4 random, vec2 patches, float widening) {
  seasonPatches = patches;
  seasonEarliness = 5.0 * (random.y - 0.5) / widening;
  // The blades with the lowest `random.w` are stalks, which stay upright.
  float standing = mix(plantYear[5].y, 1.0, 0.7 * step(random.w, 0.02));
  height *= standing;
  droop += 1.6 * (1.0 - standing);
  if (seasonWeather.x * plantSnow.x == 0.0) return;

  float depth = snowDepthAt(root, groundNormal, patches, 0.0, 0.0);
  float pressing = smoothstep(-0.08, 0.16, depth);
  height = max(height - SNOW_METRES * max(depth, 0.0) * mix(0.55, 1.0, step(0.02, random.w)), 0.0);
  // Snow presses down all but the tallest blades, and a few stalks in tufts. From afar those are too thin to see.
  float tufts = smoothstep(0.52, 0.72, textureLod(noiseMap, (root.xz + wrappedAnchor) / 32.0, 0.0).a);
  float spared = (0.1 * tufts + 0.25 * smoothstep(0.35, 1.0, height)) / widening;
  height *= clamp((mix(1.03, spared, pressing) - random.w) / 0.02 - 0.2, 0.0, 1.0);
}

vec3 seasonBladeColor(vec3 color) {
  // These weights are those with which PlantYear.ts averages the colour that the ground gets.
  vec4 hue = 0.08 * (plantYear[0] + plantYear[8]) + 0.25 * (plantYear[2] + plantYear[6]) + 0.34 * plantYear[4];
  return turnGrass(color, hue, seasonPatches, seasonEarliness);
}
