// This takes the place of three's fog, which comes after tone mapping and the output's encoding.

bool hazeIsEncoded = linearToOutputTexel(vec4(0.25)).r > 0.4;
#if defined(RE_Direct) || defined(IS_LANDSCAPE)
  gl_FragColor.rgb = daylightGrade(gl_FragColor.rgb, hazeIsEncoded);
#endif

float hazeRange = length(vHazeRay);
// The nearest metres stay clear, so that the grass at the viewer's feet, which covers most pixels, skips the rest.
float hazeStart = min(0.004 / (daylightDensity + 1e-6), 0.36 * daylightFar);
if (hazeRange > hazeStart) {
  // Air scatters blue more than red, and fog scatters all colours alike.
  vec3 hazeTint = mix(vec3(0.72, 0.92, 1.4), vec3(1.0), min(daylightDensity * 620.0 + 0.3 * daylightOvercast, 1.0));
  // The haze comes on slowly, which keeps the foreground's contrast.
  float hazeDepth = daylightDepth(vHazeRay, hazeRange - hazeStart);
  vec3 hazeClear = exp(-hazeDepth * (hazeDepth + 0.1) / (hazeDepth + 0.36) * hazeTint);
  float hazeEdge = smoothstep(0.36, 0.98, hazeRange / daylightFar);
  hazeClear *= 1.0 - hazeEdge * hazeEdge;
  // When the sun is at the horizon, the air near by lies in the land's shadow, and only the far air glows.
  float hazeSunlit = 1.0 - hazeClear.g * hazeClear.g * clamp(0.75 - 3.0 * daylightToSun.y, 0.0, 1.0);
  vec3 hazeColor = daylightClearSky(vHazeRay / hazeRange, hazeSunlit);
  #ifdef TONE_MAPPING
    hazeColor = toneMapping(hazeColor);
  #endif
  hazeColor = linearToOutputTexel(vec4(hazeColor, 1.0)).rgb;
  // Haze adds light, so encoded colours are first brought back to roughly the light that they came from. The picture is
  // then the same when an effect composer maps the tones afterwards.
  if (hazeIsEncoded) {
    #ifdef TONE_MAPPING
      vec3 hazeOwn = min(gl_FragColor.rgb, 1.0);
      hazeColor = min(hazeColor, 1.0);
      hazeColor = mix(hazeColor / (1.05 - hazeColor), hazeOwn / (1.05 - hazeOwn), hazeClear);
      gl_FragColor.rgb = 1.05 * hazeColor / (1.0 + hazeColor);
    #else
      gl_FragColor.rgb = sqrt(mix(hazeColor * hazeColor, gl_FragColor.rgb * gl_FragColor.rgb, hazeClear));
    #endif
  } else gl_FragColor.rgb = mix(hazeColor, gl_FragColor.rgb, hazeClear);
}
