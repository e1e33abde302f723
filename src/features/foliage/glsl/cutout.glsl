#ifdef USE_ALPHATEST
  #if defined(USE_ALPHAMAP)
    diffuseColor = holdCover(diffuseColor, vAlphaMapUv);
  #elif defined(USE_MAP)
    diffuseColor = holdCover(diffuseColor, vMapUv);
  #endif
  #ifdef ALPHA_TO_COVERAGE
    // Three's smooth edge lies wholly inside the leaf, which erases thin ones. This one is centred on the cutoff.
    diffuseColor.a = saturate((diffuseColor.a - alphaTest + 1e-4) / max(fwidth(diffuseColor.a), 1e-4) + 0.5);
    if (diffuseColor.a == 0.0) discard;
    // The test is done, so three's own is switched off.
    #undef USE_ALPHATEST
  #endif
#endif
