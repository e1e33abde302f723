// Under `scene.overrideMaterial` a plant keeps its own shape and cut-outs, and writes what that material would.
// OVERRIDE is 1 for normals, 2 for a flat colour, or one of three's depth packings.

#ifdef OVERRIDE
  #if OVERRIDE > 3200
    #include <packing>
  #endif
  uniform vec3 overrideColor;

  vec4 overrideOutput(vec3 normal) {
    #if OVERRIDE == 1
      return vec4(normal / max(length(normal), 1e-6) * 0.5 + 0.5, 1.0);
    #elif OVERRIDE == 2
      #ifdef TONE_MAPPING
        return linearToOutputTexel(vec4(toneMapping(overrideColor), 1.0));
      #else
        return linearToOutputTexel(vec4(overrideColor, 1.0));
      #endif
    #elif OVERRIDE == 3200
      return vec4(vec3(1.0 - gl_FragCoord.z), 1.0);
    #elif OVERRIDE == 3201
      return packDepthToRGBA(gl_FragCoord.z);
    #elif OVERRIDE == 3202
      return vec4(packDepthToRGB(gl_FragCoord.z), 1.0);
    #else
      return vec4(packDepthToRG(gl_FragCoord.z), 0.0, 1.0);
    #endif
  }
#endif
