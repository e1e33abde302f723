// Shades the ground under trees, and paints their crowns on it where they are too far off to be drawn.

#if defined(CANOPY_IMAGES) && defined(HAS_SURFACE)
  // The mean colour of each kind of tree.
  uniform vec3 canopyColors[4 * CANOPY_IMAGES];
  // Its range, its height, its area from the side over that from above, and how fully the canopy takes over from it.
  uniform vec4 canopyStyles[4 * CANOPY_IMAGES];

  // How much of the sun the trees hide from this pixel.
  float canopyGroundShade;

  // Reads noise that stays sharp at a grazing angle, as crowns do, since they stand upright.
  float crownNoise(vec2 point, float period, float footprint) {
    return textureLod(noiseMap, (point + wrappedAnchor) / period, log2(footprint * 256.0 / period)).a - 0.5;
  }

  void paintCrowns(vec3 toEye, vec3 color, float cover) {
    vec2 point = spot.position.xz;
    float footprint = sqrt(length(spot.dx.xz) * length(spot.dy.xz));
    // The first noise has bumps the size of crowns, and the second the size of groups of them.
    float crown = crownNoise(point, 256.0, footprint);
    float group = crownNoise(point, 1024.0, footprint);
    vec2 toSun = canopySun.xy / max(canopySun.z, 0.3);
    float sunward = crownNoise(point + 2.5 * toSun, 256.0, footprint) - crown + 0.7 * (crownNoise(point + 10.0 * toSun, 1024.0, footprint) - group);

    // A wood's edge breaks up into single crowns.
    cover = smoothstep(0.0, 1.0, cover + 7.0 * (crown + 0.6 * group) * cover * (1.0 - cover));
    // The leaves that are seen face the eye, so a wood is bright with the sun behind the viewer and dark against it.
    vec3 normal = normalize(0.55 * toEye + vec3(0.0, 0.6, 0.0) + 0.35 * spot.normal);
    surface.color = mix(surface.color, color * (1.0 + 0.9 * crown + 0.35 * group), cover);
    surface.normal = mix(normalize(surface.normal), normal, cover);
    surface.roughness = mix(surface.roughness, 1.0, cover);
    surface.turf *= 1.0 - cover;
    surface.occlusion = mix(surface.occlusion, clamp(0.85 + crown, 0.0, 1.0), cover);
    canopyGroundShade = mix(canopyGroundShade, clamp(0.22 + 2.2 * sunward, 0.0, 0.9), cover);
  }

  void paintCanopy() {
    vec2 hidden = canopyShadeAt(spot.position, 0.0);
    canopyGroundShade = hidden.x;
    surface.occlusion *= 1.0 - hidden.y;

    if (spot.apparent > 20.0) {
      vec3 toEye = normalize(eyePosition.xyz - spot.position * eyePosition.w);
      // At a grazing angle, the trees' sides hide far more ground than their crowns do from above.
      float facing = max(dot(toEye, spot.normal), 0.12);
      float level = canopyLevelAt(spot.position, 0.0);
      vec4 sum = vec4(0.0);
      for (int image = 0; image < CANOPY_IMAGES; image++) {
        vec4 areas = 2.55 * canopyAt(spot.position.xz, level, float(image + 1));
        float closed = smoothstep(0.15, 0.4, dot(areas, vec4(1.0)));
        for (int kind = 0; kind < 4; kind++) {
          vec4 style = canopyStyles[4 * image + kind];
          // Dense woods are thinned long before their range ends, so the canopy comes in under them.
          float share = max(smoothstep(0.5, 0.8, rangeShare(spot.position, style.x)), closed * smoothstep(15.0, 35.0, spot.apparent / style.y));
          float depth = areas[kind] * (1.0 + style.z * length(toEye.xz) / facing);
          sum += vec4(canopyColors[4 * image + kind], 1.0) * (depth * share * style.w);
        }
      }
      if (sum.a > 0.01) paintCrowns(toEye, sum.rgb / sum.a, 1.0 - exp(-1.5 * sum.a));
    }
    surface.shade = mix(surface.shade, 1.0, canopyGroundShade);
  }
#endif
