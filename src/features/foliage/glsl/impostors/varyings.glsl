// What an impostor's vertex shader passes to its fragment shader.

// The place in the atlas, and the share of the pixels that the cross-fade keeps.
varying vec3 vImpostor;

#ifndef SHADOW_PASS
  // What multiplies the albedo of an impostor that is lit for each vertex, and what is added to it.
  varying vec3 vCrownColor;
  varying vec3 vCrownGlow;
#endif

#ifdef NEAR_IMPOSTOR
  // The place in the second frame, from -1 to 1.
  varying vec2 vSecondPlace;
  // That frame's centre in the atlas, its weight, and the weight of the lighting for each pixel.
  flat varying vec4 vSecondFrame;
  // The tint, and half the height of a frame in the atlas.
  flat varying vec4 vCrownTint;
  // The fields of `CrownLight`, with the direction in the model's space.
  varying vec3 vCrownDirect;
  varying vec3 vCrownToLight;
  varying vec3 vCrownThrough;
  varying vec3 vCrownAmbient;
  flat varying vec3 vCrownGradient;
#endif

#if defined(HOOK_KEEPS_LIGHT) && !defined(SHADOW_PASS) && !defined(OVERRIDE)
  varying vec3 vImpostorLight;
#endif
