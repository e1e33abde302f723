// What blades and cards share: which of them show, how large, and in what colour.

#include <fog_pars_vertex>
#include <logdepthbuf_pars_vertex>
#include <clipping_planes_pars_vertex>

uniform sampler2D colorMap;

struct BladeLod {
  float apparent;
  vec3 toEye;
  // The sine of the angle at which the eye sees the ground.
  float steepness;
  vec2 patches;
  // It falls from 1 to 0 as the thinning's cut comes down to the blade's order.
  float growth;
  // The number of blades that this one replaces after thinning.
  float widening;
  float opacity;
  // It falls from 1 to 0 toward the end of the range, so that the blades fade into the ground's colour with no visible
  // line.
  float contrast;
  // The way in which a mower has laid it.
  vec3 mown;
};

BladeLod bladeLodOf(inout Blade blade, inout Grass grass) {
  BladeLod lod;
  float metres = length(blade.root - viewerPosition);
  lod.apparent = apparentDistance(blade.root);
  lod.toEye = normalize(eyePosition.xyz - blade.root * eyePosition.w);
  lod.steepness = max(dot(lod.toEye, blade.ground), 0.0);
  lod.patches = patchesAt(blade.root.xz);
  float share = thinningShare(grass.thinningSteps, lod.apparent);
  float cut = grass.density * share;
  if (!blade.mayBeSparse) cut *= grazingShare((lod.steepness + 1e-5) / (grass.hiddenBelow + 1e-6), share);
  lod.contrast = 1.0 - smoothstep(0.4, 0.8, rangeShare(blade.root, grass.reach));
  #ifdef STRIPES
    lod.mown = mownAt(blade.root.xz, grassLayers[grass.first + STRIPES_VECTOR], 0.001 * lod.apparent);
  #endif
  lod.opacity = 1.0;
  #ifdef BLEND
    lod.opacity = blendFade(blade.root, grass.reach);
  #else
    cut *= thinningFade(blade.root, grass.reach, lod.patches.y);
  #endif
  #ifdef HANDOVER
    cut *= smoothstep(grass.handover.x, grass.handover.y, metres) * (1.0 - smoothstep(grass.handover.z, grass.handover.w, metres));
  #endif
  #ifdef SHADOW_PASS
    cut *= 1.0 - smoothstep(0.6 * grass.shadowDistance, grass.shadowDistance, metres);
  #endif
  lod.growth = thinningGrowth(blade.order, cut);
  lod.widening = max(1.0 / (share * (1.0 - 0.5 * SHRINK_BAND)), 1.0);
  #ifdef SEASON
    seasonBlade(blade.height, grass.droop, blade.root, blade.ground, blade.random, lod.patches, lod.widening);
  #endif
  return lod;
}

// Slides a sideways vector along the plant's up until it lies on the ground.
vec3 alongGround(vec3 across, Blade blade) {
  return across - blade.up * (dot(across, blade.ground) / max(dot(blade.up, blade.ground), 0.3));
}

// `own` is how much of its own colour it keeps: a widened blade has the average of those it stands for.
vec3 baseColor(Blade blade, Grass grass, BladeLod lod, float own, float dryness, vec3 base) {
  vec3 color = 1.0 + (blade.random.z - 0.5) * own * vec3(0.4, 0.24, 0.15);
  #ifdef GRADIENT
    base *= gradientAt(grass, blade.tone);
  #else
    color += (blade.tone - 0.5) * 0.7 * sqrt(own);
  #endif
  #ifdef COLOR_MAP
    vec2 place = abs(fract(blade.root.xz * grass.colorMapPlace.x + grass.colorMapPlace.yz) * 2.0 - 1.0);
    base *= textureLod(colorMap, place, 0.0).rgb;
  #endif
  #ifdef STRIPES
    color *= mownTint(lod.mown, lod.toEye);
  #endif
  base = inPatches(base, lod.patches, blade.ground, grass.patchiness);
  #ifdef SEASON
    base = seasonBladeColor(base);
  #endif
  base = mix(base, strawOf(base), own * dryness);
  return color * mix(base, blade.paint.rgb, blade.paint.a);
}

// Grass that casts shadows looks them up from a little above, or each blade would shadow itself.
vec3 lightingPoint(vec3 point, Blade blade) {
  #ifdef CASTS
    return point + blade.up * (0.2 * blade.height);
  #else
    return point;
  #endif
}
