// Under `scene.overrideMaterial` nothing is lit, and the lighting normal is passed to the fragment shader instead.

#ifdef OVERRIDE
  varying vec3 vOverrideNormal;
  #define lightVertex(point, mvPosition, normal, leaf, diffuse, sheen) vOverrideNormal = normal; diffuse = sheen = vec3(0.0)
#endif
