// The props of each grass in a draw, as GrassLook.ts writes them.

const int GRASS_VECTORS = 26;
const int FIRST_TINT = 9;
const int STRIPES_VECTOR = 25;
uniform vec4 grassLayers[LAYERS * GRASS_VECTORS];

// Each range is its lowest value and its extent.
struct Grass {
  int first;
  // The usual height and the greatest, and the range of width.
  vec4 sizes;
  // The ranges of bend and of frequency.
  vec4 sways;
  vec2 tilts;
  float droop;
  float seedHeads;
  vec3 thinningSteps;
  float density;
  float reach;
  // Apparent metres beyond which a blade is one triangle. Its segments double in steps nearer than that.
  float straightFrom;
  float patchiness;
  float lastTint;
  vec3 rootColor;
  float shadowDistance;
  vec3 tipColor;
  float rootShade;
  // Mirrored repeats per metre, and the anchor's place in one.
  vec3 colorMapPlace;
  float hiddenBelow;
  // The metres between which it appears, and those between which it hands over.
  vec4 handover;
};

Grass readGrass(int layer) {
  int at = LAYERS == 1 ? 0 : layer * GRASS_VECTORS;
  vec4 form = grassLayers[at + 2];
  vec4 thinning = grassLayers[at + 3];
  vec4 range = grassLayers[at + 4];
  vec4 root = grassLayers[at + 5];
  vec4 tip = grassLayers[at + 6];
  vec4 map = grassLayers[at + 7];
  return Grass(
    at, grassLayers[at], grassLayers[at + 1], form.xy, form.z, form.w, thinning.xyz, thinning.w,
    range.x, range.y, range.z, range.w, root.rgb, root.a, tip.rgb, tip.a, map.xyz, map.w, grassLayers[at + 8]
  );
}

vec3 gradientAt(Grass grass, float tone) {
  float place = tone * grass.lastTint;
  int at = grass.first + FIRST_TINT + int(min(place, max(grass.lastTint - 1.0, 0.0)));
  return mix(grassLayers[at].rgb, grassLayers[at + 1].rgb, place - float(at - grass.first - FIRST_TINT));
}
