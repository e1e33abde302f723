// Blends layers and grasses over `surface`, on any mesh. Each slot holds one channel of a cover map.

uniform int coverCount;
// The colour, for grass as seen from afar, and the kind. For grass, the kind's fraction is how dark its roots are.
uniform vec4 coverColors[COVER_SLOTS];
// Where the map is. layerMaps.glsl describes this, and a layer's style.
uniform vec4 coverMaps[COVER_SLOTS];
#ifdef STRIPES
  uniform vec4 coverStripes[COVER_SLOTS];
#endif
#if TONES > 0
  // Nine stops for each tone, as factors on the colour of the grass that follows it.
  uniform vec3 coverGradients[9 * TONES];
#endif

// These must match COVER_KINDS in GroundPalette.ts.
const float LAYER = 0.0;
const float GRASS = 1.0;
const float SHADE = 2.0;
const float TINT = 4.0;
const float TONE = 5.0;
const float WET = 9.0;

// Returns a slot's value at this pixel, 0..1. The shader that includes this file defines it. A pass over the slots may
// skip some, and may run in a branch, so it cannot take derivatives.
float coverAt(int slot);

// Blends one grass over the surface. Near by it stands for the shade between the blades, and far off for the blades
// themselves.
void blendTurf(int slot, float cover, vec3 tone, vec4 brushed) {
  vec4 style = coverStyles[slot];
  float rootShade = fract(coverColors[slot].a);
  float fade = smoothstep(0.3, 0.85, rangeShare(spot.position, style.x + 1e-3));
  float afar = max(1.0 - style.y / spot.apparent, fade);
  vec3 paint = coverColors[slot].rgb * tone;
  #ifdef MAP_COUNT
    if (coverMaps[slot].x >= 0.0) paint *= grassColorMap(coverMaps[slot]);
  #endif
  // Beyond the blades, the small patches that would look like a carpet give way to the land's own wet and dry places.
  float remote = fade * smoothstep(REMOTE_FROM, 300.0, spot.apparent);
  float dryness = 0.52 + 0.3 * (spot.patches.x - 0.5) + dot(spot.regions, vec3(0.12, 0.45, 0.2)) - 0.25 * spot.hollow;
  paint = inPatches(paint, vec2(mix(spot.patches.x, dryness, remote), spot.patches.y), spot.normal, style.z);
  // Far meadows are duller too, since flowers, seeds and dead stalks blend into them.
  vec3 dull = dot(paint, vec3(0.3, 0.6, 0.1)) * (vec3(0.98, 0.92, 0.55) + spot.regions.x * vec3(0.9, 0.4, 0.0));
  paint = mix(paint, dull, 0.75 * remote * style.z);
  #ifdef SEASON
    paint = seasonTurf(paint, slot);
  #endif
  if (brushed.a > 0.0) paint = mix(paint, 0.9 * pow(brushed.rgb / brushed.a, vec3(2.2)), brushed.a);
  cover = 1.0 - exp(-cover * style.w * (1.1 + 1.4 * afar + 1.8 * fade));
  #ifdef GROUND_HOOKS
    hookTurf(paint, rootShade, slot, spot.position, afar, cover, surface.turf);
  #endif
  // Grass that starts to thin near the viewer has fine blades, so its thatch gets less contrast.
  paint *= mix(1.0 - 1.05 * rootShade, 1.0, afar) * (1.0 + spot.thatch * rootShade * min(0.25 * style.y, 1.0));
  paint *= gustTint(windAt(spot.position.xz, spot.patches).z * (1.0 - 0.8 * remote));
  #ifdef STRIPES
    vec4 stripes = coverStripes[slot];
    float blur = (abs(dot(spot.dx.xz, stripes.xy)) + abs(dot(spot.dy.xz, stripes.xy))) / length(stripes.xy);
    paint *= mownTint(mownAt(spot.position.xz, stripes, blur), normalize(eyePosition.xyz - spot.position * eyePosition.w));
  #endif
  surface.turf += (1.0 - surface.turf) * cover;
  layColor(paint, cover);
  #ifdef MAP_COUNT
    coverRelief(cover, 0.25 * spot.thatch);
  #endif
}

// Roughens a soft edge with noise. A cover of exactly 0 or 1 does not change.
float frayed(float cover, float noise) {
  return clamp(cover + noise * 5.0 * cover * (1.0 - cover), 0.0, 1.0);
}

// layerMaps.glsl has a fuller version of this, for terrains with presets, maps or rock.
#ifndef MAP_COUNT
  void blendLayer(vec3 color, vec4 map, vec4 style, float cover) {
    layColor(color * spot.grain, cover);
    surface.turf *= 1.0 - cover;
  }
#endif

// Blends every slot over the surface, from the bottom up. If `isBare`, soil and rock are laid first. Otherwise the
// covers lie on whatever the caller has put into `surface`.
void blendCovers(bool isBare) {
  #ifdef ONLY_TURF
    spot.grain *= spot.grit;
    if (isBare) surface.color = soilColor();
    blendTurf(0, 1.0, vec3(1.0), vec4(0.0));
  #else
    vec2 coarse = texture(noiseMap, spot.coarsePlace, -1.5).ba - 0.5;
    spot.coarse = coarse;
    float fray = coarse.x + spot.patches.y - 0.5;
    float edge = spot.grain - 1.0 + 0.4 * coarse.y;
    spot.grain *= spot.grit;
    if (isBare) surface.color = soilColor();
    spot.grain += 0.3 * coarse.y;

    // Nothing is read of what lies beneath a layer that covers the whole pixel.
    int lowest = -1;
    // The default rock takes the turn before the first slot, so that the long `blendLayer` is compiled only once.
    int firstSlot = 0;
    #ifdef MAP_COUNT
      for (int slot = 0; slot < coverCount; slot++) {
        if (coverColors[slot].a == LAYER && coverAt(slot) == 1.0) lowest = slot;
      }
      findProjections();
      float rock = isBare && lowest < 0 ? frayed(rockCover(), fray) : 0.0;
      if (isBare) firstSlot = -1;
    #endif

    vec4 brushed = vec4(0.0);
    vec3 tone = vec3(1.0);
    int firstStop = 0;
    // The loop's end is a uniform, so that no compiler copies its long body for each slot.
    for (int turn = firstSlot; turn < coverCount; turn++) {
      int slot = max(turn, 0);
      float cover = coverAt(slot);
      float kind = turn < 0 ? LAYER : floor(coverColors[slot].a);
      if (kind == GRASS) {
        cover = frayed(cover, fray - 0.15);
        #ifdef MAP_COUNT
          cover = turfByHeight(cover, rock);
        #endif
        if (cover > 0.0 && slot > lowest) blendTurf(slot, cover, tone, brushed);
        brushed = vec4(0.0);
        tone = vec3(1.0);
      } else if (kind == LAYER) {
        vec3 color = coverColors[slot].rgb;
        vec4 map = coverMaps[slot];
        vec4 style = coverStyles[slot];
        float share = frayed(cover, edge);
        #ifdef MAP_COUNT
          if (turn < 0) {
            color = rockLayer[0].rgb;
            map = rockLayer[1];
            style = rockLayer[2];
            cover = share = rock;
          }
        #endif
        if (cover > 0.0 && turn >= lowest) blendLayer(color, map, style, share);
      } else if (kind == TINT) {
        brushed += coverStyles[slot] * cover;
      #if TONES > 0
      } else if (kind == TONE) {
        int stop = firstStop + int(cover * 7.999);
        tone = mix(coverGradients[stop], coverGradients[stop + 1], fract(cover * 7.999));
        firstStop += 9;
      #endif
      } else if (kind == WET) {
        // The shore is darker and glossy up to 0.5. Above that it is under water, which takes the red out first.
        float under = max(2.0 * cover - 1.0, 0.0);
        surface.color *= (1.0 - min(cover, 0.5) * (0.7 - 0.4 * surface.turf)) * exp(under * vec3(-1.3, 0.15, 0.2));
        surface.roughness = mix(surface.roughness, 0.45, max(2.0 * cover - 8.0 * under, 0.0));
      } else if (kind == SHADE) {
        surface.shade = cover;
      } else {
        // This is the editor's view of a density field, from blue to red.
        vec3 heat = vec3(cover * cover, 2.0 * cover * (1.0 - cover), pow2(1.0 - cover));
        layColor(heat, min(cover * 12.0, 0.9));
      }
    }
  #endif
}
