// The places at which a patch extends a fragment shader of three's. PatchedStages.ts calls these functions.

#define RE_Direct RE_Direct_Physical
#define RE_IndirectSpecular

vec3 totalEmissiveRadiance = vec3(0.0);

#include <common>
#include <alphatest_pars_fragment>
#include <lights_pars_begin>
#include <lights_physical_pars_fragment>

void shadeColor() {
  #include <color_fragment>
  #include <alphamap_fragment>
  #include <alphatest_fragment>
  #ifdef USE_ALPHATEST
    if (diffuseColor.a < alphaTest) discard;
  #endif
}

void moveDepth() {
  #include <logdepthbuf_fragment>
}

void shadeNormal(inout vec3 normal) {
  #include <normal_fragment_begin>
}

void addDirectLight(IncidentLight light, vec3 point, vec3 toEye, inout ReflectedLight sum) {
  RE_Direct(light, point, normal, toEye, normal, material, sum);
}

#ifndef RE_IndirectSpecular
  void addIndirectLight(vec3 irradiance, vec3 point, vec3 toEye, inout ReflectedLight sum) {
    RE_IndirectDiffuse(irradiance, point, normal, toEye, normal, material, sum);
  }
#endif

void finishLight() {
  #include <aomap_fragment>
}

void finishColor(inout vec3 outgoingLight) {
  outgoingLight += totalEmissiveRadiance;
  #include <opaque_fragment>
}

void finishOutput(inout vec4 gl_FragColor) {
  #include <dithering_fragment>
}
