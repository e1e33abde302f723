#if defined(USE_ALPHATEST) && defined(ALPHA_TO_COVERAGE)
  // Three's smooth edge lies wholly inside the leaf, which erases thin ones. This one is centred on the cutoff.
  diffuseColor.a = saturate((diffuseColor.a - alphaTest + 1e-4) / max(fwidth(diffuseColor.a), 1e-4) + 0.5);
  if (diffuseColor.a == 0.0) discard;
  // The test is done, so three's own is switched off.
  #undef USE_ALPHATEST
#endif
