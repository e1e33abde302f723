// The end of every fragment shader of Sward's own, after its `vec4 plantColor()`.

#ifndef IS_LANDSCAPE
  #define IS_LANDSCAPE
#endif
#include <fog_pars_fragment>
#include <logdepthbuf_pars_fragment>
#include <clipping_planes_pars_fragment>

#ifdef CUTOUT
  uniform float cutoff;
#endif
#ifdef OVERDRAW
  uniform float overdrawStep;
#endif
#ifdef OVERRIDE
  varying vec3 vOverrideNormal;
#endif

void main() {
  vec4 diffuseColor = vec4(1.0);
  #include <clipping_planes_fragment>
  #include <logdepthbuf_fragment>
  #if defined(SHADOW_PASS) && !defined(CUTOUT)
    vec4 color = vec4(1.0);
  #else
    vec4 color = plantColor();
  #endif

  bool isClear = false;
  #if defined(CUTOUT) && defined(ALPHA_TO_COVERAGE)
    color.a = clamp((color.a - cutoff) / max(fwidth(color.a), 1e-4) + 0.5, 0.0, 1.0);
    isClear = color.a <= 0.0;
  #elif defined(CUTOUT)
    isClear = color.a < cutoff;
  #endif
  #ifdef OVERDRAW
    gl_FragColor = vec4(isClear ? overdrawStep : 0.0, isClear ? 0.0 : overdrawStep, 0.0, 1.0);
  #else
    #ifdef CUTOUT
      if (isClear) discard;
    #endif
    #if !defined(BLEND) && !defined(ALPHA_TO_COVERAGE)
      color.a = 1.0;
    #endif
    gl_FragColor = color;
    #ifdef OVERRIDE
      gl_FragColor = overrideOutput(vOverrideNormal);
    #elif !defined(SHADOW_PASS)
      #ifndef OUTPUT_IS_READY
        #include <tonemapping_fragment>
        #ifdef QUICK_SRGB
          // This is within one step of 255 of the true curve, and takes a square root in place of a power.
          vec3 level = min(gl_FragColor.rgb, 4.0);
          gl_FragColor.rgb = min(12.92 * level, 1.13411 * sqrt(max(level - 0.002458, 0.0009)) - 0.13855 * level + 0.005835);
        #else
          #include <colorspace_fragment>
        #endif
      #endif
      #include <fog_fragment>
    #endif
  #endif
}
