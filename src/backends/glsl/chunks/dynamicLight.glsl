// Runs three's own light loop in the vertex shader: every kind of light and its shadow, once for each vertex.

#define gl_FragCoord vec4(0.0)
#ifndef HAS_NORMAL
  #define HAS_NORMAL
#endif
// The shadow coordinates become plain variables, written and read in this stage.
#undef varying
#define varying
#include <shadowmap_pars_fragment>
#undef varying
#define varying out

#if NUM_SPOT_LIGHT_COORDS > 0
  uniform mat4 spotLightMatrix[NUM_SPOT_LIGHT_COORDS];
#endif
#if defined(USE_SHADOWMAP) && NUM_DIR_LIGHT_SHADOWS > 0
  uniform mat4 directionalShadowMatrix[NUM_DIR_LIGHT_SHADOWS];
#endif
#if defined(USE_SHADOWMAP) && NUM_POINT_LIGHT_SHADOWS > 0
  uniform mat4 pointShadowMatrix[NUM_POINT_LIGHT_SHADOWS];
#endif

void lightLeaf(
  const in IncidentLight light, const in vec3 point, const in vec3 normal, const in vec3 toEye,
  const in vec3 unused, const in Leaf leaf, inout ReflectedLight sum
) {
  vec3 color = light.color * shareOfLight(light.direction);
  #ifdef TURF
    sum.directDiffuse += color * turfResponse(normal, leaf.turf, light.direction, toEye, leaf.translucency);
  #else
    sum.directDiffuse += color * (turfDiffuse(normal, light.direction) + leaf.translucency * turfGlow(light.direction, toEye));
  #endif
  vec3 halfway = light.direction + toEye;
  float facing = dot(leaf.face, halfway);
  float sheen = facing * facing / (dot(halfway, halfway) + 1e-4);
  sheen *= sheen;
  sheen *= sheen;
  sum.directSpecular += color * (sheen * sheen * leaf.gloss);
}
#define RE_Direct lightLeaf
#define RE_IndirectDiffuse

#if NUM_RECT_AREA_LIGHTS > 0
  // A rectangular light is treated as a point light at its centre, softened by its area.
  void lightLeafByPanel(
    const in RectAreaLight panel, const in vec3 point, const in vec3 normal, const in vec3 toEye,
    const in vec3 unused, const in Leaf leaf, inout ReflectedLight sum
  ) {
    vec3 offset = panel.position - point;
    vec3 area = 4.0 * cross(panel.halfWidth, panel.halfHeight);
    IncidentLight light;
    light.direction = normalize(offset);
    light.color = panel.color * max(dot(area, light.direction), 0.0) / (dot(offset, offset) + length(area) / PI);
    lightLeaf(light, point, normal, toEye, unused, leaf, sum);
  }
  #define RE_Direct_RectArea lightLeafByPanel
#endif

void lightVertex(vec3 point, vec4 mvPosition, vec3 normal, Leaf material, out vec3 diffuse, out vec3 sheen) {
  vec3 vViewPosition = -mvPosition.xyz;
  vec3 transformedNormal = normal;
  // This position is relative to the camera, as ShadowSpace.ts explains.
  vec4 worldPosition = vec4((modelViewMatrix * vec4(point, 1.0)).xyz * mat3(viewMatrix), 1.0);
  #include <shadowmap_vertex>
  ReflectedLight reflectedLight = ReflectedLight(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0));
  #include <lights_fragment_begin>
  irradiance += environmentLight(normal);
  diffuse = (reflectedLight.directDiffuse + irradiance * skyShare) * RECIPROCAL_PI;
  sheen = reflectedLight.directSpecular * RECIPROCAL_PI;
}
