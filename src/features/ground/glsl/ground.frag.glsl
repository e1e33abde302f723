uniform mediump sampler2DArray coverMap;
uniform int coverCount;
uniform float coverSharpness[COVER_SLOTS];
// The colour, for grass as seen from afar, and the kind. For grass, the kind's fraction is how dark its roots are.
uniform vec4 coverColors[COVER_SLOTS];
// For grass: its reach, where its thinning starts, its patchiness and how much ground it hides.
// For a tint: which of its components this is.
uniform vec4 coverStyles[COVER_SLOTS];
// The map's slot or −1, its repeats per metre, and the anchor's place in a repeat.
uniform vec4 coverMaps[COVER_SLOTS];
#if TONES > 0
  // Nine stops for each tone, as factors on the colour of the grass that follows it.
  uniform vec3 coverGradients[9 * TONES];
#endif

const float LAYER = 0.0;
const float GRASS = 1.0;
const float SHADE = 2.0;
const float TINT = 4.0;
const float TONE = 5.0;
// Grass that hides this much ground lets too little soil through for its grit to show.
const float HIDES_GRIT = 3.0;

// How much of this pixel is lit as grass.
float turfShare = 0.0;

vec3 matteResponse(vec3 normal, vec3 toLight, vec3 toEye) {
  return mix(vec3(max(dot(normal, toLight), 0.0)), turfResponse(normal, normal, toLight, toEye, 1.0), turfShare);
}

// Blends one grass over the ground's colour. Near by it stands for the shade between the blades, and far off for the
// blades themselves.
vec3 underTurf(vec3 color, int slot, float cover, vec3 tone, vec4 brushed) {
  vec4 style = coverStyles[slot];
  float rootShade = fract(coverColors[slot].a);
  float fade = smoothstep(0.3, 0.85, rangeShare(vGroundPoint, style.x + 1e-3));
  float afar = max(1.0 - style.y / spot.apparent, fade);
  vec3 paint = inPatches(coverColors[slot].rgb * tone * grassColorMap(coverMaps[slot]), spot.patches, style.z);
  if (brushed.a > 0.0) paint = mix(paint, 0.9 * pow(brushed.rgb / brushed.a, vec3(2.2)), brushed.a);
  cover = 1.0 - exp(-cover * style.w * (1.1 + 1.4 * afar + 1.8 * fade));
  #ifdef GROUND_HOOKS
    hookTurf(paint, rootShade, slot, vGroundPoint, afar, cover, turfShare);
  #endif
  // Grass that starts to thin near the viewer has fine blades, so its thatch gets less contrast.
  paint *= mix(1.0 - 1.05 * rootShade, 1.0, afar) * (1.0 + spot.thatch * rootShade * min(0.25 * style.y, 1.0));
  paint *= gustTint(windAt(vGroundPoint.xz, spot.patches).z);
  turfShare += (1.0 - turfShare) * cover;
  return mix(color, paint, cover);
}

// Roughens a soft edge with noise. A cover of exactly 0 or 1 does not change.
float frayed(float cover, float noise) {
  return clamp(cover + noise * 5.0 * cover * (1.0 - cover), 0.0, 1.0);
}

vec3 groundColor(inout vec3 emissive) {
  findSpot();
  float shade = 0.0;
  #ifdef ONLY_TURF
    if (coverStyles[0].w < HIDES_GRIT) spot.grain *= grit();
    vec3 color = underTurf(soilColor(), 0, 1.0, vec3(1.0), vec4(0.0));
  #else
    vec2 coarse = texture(noiseMap, spot.point / 32.0, -1.5).ba - 0.5;
    float fray = coarse.x + spot.patches.y - 0.5;
    float edge = spot.grain - 1.0 + 0.4 * coarse.y;
    spot.grain *= grit();
    vec3 color = bareGround(fray);
    spot.grain += 0.3 * coarse.y;

    float size = float(textureSize(coverMap, 0).x);
    vec2 coverUv = (vCoverUv * (size - 1.0) + 0.5) / size;
    // A sharpened edge stays about a pixel wide.
    float steepest = max(1.5 / (size * length(fwidth(vCoverUv)) + 1e-6), 1.0);
    vec4 brushed = vec4(0.0);
    vec3 tone = vec3(1.0);
    int firstStop = 0;
    vec4 covers;
    for (int slot = 0; slot < COVER_SLOTS; slot++) {
      if (slot >= coverCount) break;
      if (slot % 4 == 0) covers = textureLod(coverMap, vec3(coverUv, float(slot / 4)), 0.0);
      float cover = clamp(0.5 + (covers[slot % 4] - 0.5) * min(coverSharpness[slot], steepest), 0.0, 1.0);
      float kind = floor(coverColors[slot].a);
      if (kind == GRASS) {
        if (cover > 0.0) color = underTurf(color, slot, frayed(cover, fray - 0.15), tone, brushed);
        brushed = vec4(0.0);
        tone = vec3(1.0);
      } else if (kind == LAYER) {
        cover = frayed(cover, edge);
        if (cover > 0.0) color = mix(color, coverColors[slot].rgb * layerTexture(coverMaps[slot]), cover);
        turfShare *= 1.0 - cover;
      } else if (kind == TINT) {
        brushed += coverStyles[slot] * cover;
      #if TONES > 0
      } else if (kind == TONE) {
        int stop = firstStop + int(cover * 7.999);
        tone = mix(coverGradients[stop], coverGradients[stop + 1], fract(cover * 7.999));
        firstStop += 9;
      #endif
      } else if (kind == SHADE) {
        shade = cover;
      } else {
        // This is the editor's view of a density field, from blue to red.
        color = mix(color, vec3(cover * cover, 2.0 * cover * (1.0 - cover), pow2(1.0 - cover)), min(cover * 12.0, 0.9));
      }
    }
  #endif
  #ifdef GROUND_HOOKS
    emissive += turfEmissive * turfShare;
  #endif
  setShade(cloudAt(vGroundPoint.xz), shade);
  return color;
}
