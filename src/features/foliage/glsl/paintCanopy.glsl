// Shades the ground under trees, and paints their crowns on it where they are too far off to be drawn.

#if defined(CANOPY_IMAGES) && defined(HAS_SURFACE)
  // The mean colour of each kind of tree.
  uniform vec3 canopyColors[4 * CANOPY_IMAGES];
  // Its range, its height, its area from the side over that from above, and how fully the canopy takes over from it.
  uniform vec4 canopyStyles[4 * CANOPY_IMAGES];

  // How much of the sun the trees hide from this pixel.
  float canopyGroundShade;

  // Reads noise around 0, whose bumps are a fortieth of `periods` wide.
  float crownNoise(vec2 point, vec2 periods, float footprint) {
    return textureLod(noiseMap, (point + wrappedAnchor) / periods, log2(footprint * 256.0 / min(periods.x, periods.y))).a - 0.5;
  }

  void paintCrowns(vec3 toEye, float facing, vec3 color, float cover) {
    vec2 point = spot.position.xz;
    float width = min(length(spot.dx), length(spot.dy));
    float footprint = sqrt(length(spot.dx) * length(spot.dy));
    // Groups of crowns give the relief where single ones are smaller than a pixel.
    float group = crownNoise(point, vec2(1024.0), 0.6 * footprint);
    float afar = smoothstep(1.5, 5.0, width);
    // From above, a crown is a bump with a sunny side.
    vec2 toSun = canopySun.xy / max(canopySun.z, 0.3);
    float crown = crownNoise(point, vec2(256.0), footprint);
    float sunny = crown - crownNoise(point + 2.5 * toSun, vec2(256.0), footprint);
    // From the side it stands upright, and hides a long strip of ground, so the noise is stretched along the view.
    vec2 along = toEye.xz * toEye.xz / (dot(toEye.xz, toEye.xz) + 1e-6);
    vec2 strips = vec2(crownNoise(point, vec2(1024.0, 256.0), width), crownNoise(point, vec2(256.0, 1024.0), width));
    float upright = dot(strips, along) * inversesqrt(dot(along, along) + 1e-6);
    float grazing = 1.0 - smoothstep(0.3, 0.65, facing);
    crown = mix(crown, upright, grazing);
    sunny = mix(sunny, 0.7 * upright, grazing) + 0.8 * afar * group;

    // A wood's edge breaks up into single crowns.
    cover = smoothstep(0.0, 1.0, cover + 9.0 * (crown + (0.5 + 0.7 * afar) * group) * cover * (1.0 - cover));
    // The leaves that are seen face the eye, so a wood is bright with the sun behind the viewer and dark against it.
    vec3 normal = normalize(0.6 * toEye + vec3(0.0, 0.6, 0.0) + 0.2 * spot.normal);
    surface.color = mix(surface.color, color * (1.0 + 0.6 * crown + (0.4 + 0.7 * afar) * group), cover);
    surface.normal = mix(normalize(surface.normal), normal, cover);
    surface.roughness = mix(surface.roughness, 1.0, cover);
    // Some of the light shines through the leaves, as it does through grass.
    surface.turf = mix(surface.turf, 0.2, cover);
    surface.occlusion = mix(surface.occlusion, min(0.9 + crown, 1.0), cover);
    canopyGroundShade = mix(canopyGroundShade, clamp(0.3 - 2.0 * sunny, 0.0, 0.9), cover);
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
        #ifdef SEASON
          areas *= seasonCrowns(image);
        #endif
        for (int kind = 0; kind < 4; kind++) {
          vec4 style = canopyStyles[4 * image + kind];
          // Dense woods are thinned long before their range ends, so the canopy comes in under them.
          float share = max(smoothstep(0.5, 0.8, rangeShare(spot.position, style.x)), closed * smoothstep(15.0, 35.0, spot.apparent / style.y));
          float depth = areas[kind] * (1.0 + style.z * length(toEye.xz) / facing);
          sum += vec4(canopyColors[4 * image + kind], 1.0) * (depth * share * style.w);
        }
      }
      if (sum.a > 0.01) paintCrowns(toEye, facing, sum.rgb / sum.a, 1.0 - exp(-1.5 * sum.a));
    }
    surface.shade = mix(surface.shade, 1.0, canopyGroundShade);
  }
#endif
