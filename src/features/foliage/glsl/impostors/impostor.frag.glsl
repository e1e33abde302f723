// The square root of the unlit colour, and the coverage.
uniform sampler2D impostorAlbedo;
// The mean normal in the model's space, and the share of leaves.
uniform sampler2D impostorSurface;
// The albedo of the tree without its leaves.
uniform sampler2D impostorBare;

vec4 albedoAt(vec2 uv) {
  vec4 albedo = texture(impostorAlbedo, uv);
  #ifdef SEASON
    albedo = seasonTexel(albedo, texture(impostorSurface, uv), texture(impostorBare, uv));
  #endif
  return albedo;
}

vec4 plantColor() {
  vec4 albedo = albedoAt(vImpostor.xy);
  #ifndef SHADOW_PASS
    vec3 light = vCrownColor;
    #ifdef NEAR_IMPOSTOR
      vec4 surface = texture(impostorSurface, vImpostor.xy);
      if (vSecondFrame.z > 0.0) {
        vec2 second = vSecondFrame.xy + clamp(vSecondPlace, -0.99, 0.99) * vec2(0.025, vCrownTint.a);
        albedo = mix(albedo, albedoAt(second), vSecondFrame.z);
        surface = mix(surface, texture(impostorSurface, second), vSecondFrame.z);
      }
      vec3 normal = 2.0 * surface.xyz - 1.0;
      vec3 total = vCrownAmbient + vCrownGradient * normal.y + vCrownThrough * surface.a;
      total += vCrownDirect * crownDiffuse(normal, vCrownToLight, surface.a);
      light = mix(light, total * mix(vec3(1.0), vCrownTint.rgb, surface.a), vSecondFrame.w);
    #endif
    albedo.rgb = max(albedo.rgb * albedo.rgb * light + vCrownGlow, 0.0);
    #if defined(HOOK_KEEPS_LIGHT) && !defined(OVERRIDE)
      // The colour hook takes the unlit colour, and its result is multiplied by this light again.
      albedo.rgb /= vImpostorLight;
    #endif
    if (crossFadeNoise() >= vImpostor.z) discard;
  #endif
  return albedo;
}
