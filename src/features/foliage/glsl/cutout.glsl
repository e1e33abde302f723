#ifdef USE_ALPHATEST
  #if defined(USE_ALPHAMAP)
    diffuseColor = holdCover(diffuseColor, vAlphaMapUv);
  #elif defined(USE_MAP)
    diffuseColor = holdCover(diffuseColor, vMapUv);
  #endif
#endif
