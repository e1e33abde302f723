// Takes the place of three's `lights_fragment_begin`. vertexLights.ts defines `visitLights`, which fills in each light in
// turn and evaluates the parameter after it. `worldPosition` is where shadows are looked up, measured from the camera.

vec3 toViewer = isOrthographic ? vec3(0.0, 0.0, 1.0) : normalize(vViewPosition);
vec3 irradiance;
IncidentLight directLight;
RectAreaLight rectAreaLight;
visitLights(
  -vViewPosition, worldPosition.xyz, normal, irradiance,
  directLight, RE_Direct(directLight, -vViewPosition, normal, toViewer, normal, material, reflectedLight)
  #ifdef RE_Direct_RectArea
    , rectAreaLight, RE_Direct_RectArea(rectAreaLight, -vViewPosition, normal, toViewer, normal, material, reflectedLight)
  #endif
);
