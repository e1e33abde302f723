// Runs a plant's colour hook for each pixel.

uniform vec3 hookEmissive;

flat varying vec3 vHookRoot;
varying float vHookAlong;

// A patched material keeps the glow here until it has been lit.
vec3 hookedGlow;

// Changes the colour, and returns the glow.
vec3 hookGlow(inout vec3 color) {
  vec3 emissive = hookEmissive;
  // Multisampling reads varyings outside the triangle.
  hook_colorPlant(vHookRoot, clamp(vHookAlong, 0.0, 1.0), hookTime, color, emissive);
  return emissive;
}

#if defined(HOOK_KEEPS_LIGHT) && !defined(SHADOW_PASS) && !defined(OVERRIDE)
  varying vec3 vHookLight;

  vec4 hookedPlantColor() {
    vec4 color = plantColor();
    vec3 glow = hookGlow(color.rgb);
    return vec4(color.rgb * max(vHookLight, 0.0) + glow, color.a);
  }
  #define plantColor hookedPlantColor
#endif
