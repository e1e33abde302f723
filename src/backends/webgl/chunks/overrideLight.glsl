// Under `scene.overrideMaterial` nothing is lit: the normal that would be is passed on instead.

#ifdef OVERRIDE
  varying vec3 vOverrideNormal;
  #define lightVertex(point, mvPosition, normal, leaf, diffuse, sheen) vOverrideNormal = normal; diffuse = sheen = vec3(0.0)
#endif
