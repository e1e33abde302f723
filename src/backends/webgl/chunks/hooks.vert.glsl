// Runs a plant's hooks in its vertex shader. The shaders of plants call these functions where HOOKS is defined.

#define HOOKS

uniform vec3 hookEmissive;
// Turns the heights that a plant's shader gives into shares of the plant's height.
uniform float hookAlongScale;

// It is not interpolated, or a hash of it would differ from pixel to pixel.
flat varying vec3 vHookRoot;
varying float vHookAlong;

// How far the displacement hook moves a vertex. As `detail` falls to 0, the colour hook sees the plant as the ground does.
vec3 hookShift(vec3 offset, vec3 root, float height, float detail) {
  float along = clamp(height * hookAlongScale, 0.0, 1.0);
  vHookRoot = hookRoot(root);
  vHookAlong = mix(HOOK_FAR_ALONG, along, detail);
  vec3 moved = offset;
  hook_displacePlant(vHookRoot, along, hookTime, moved);
  return moved - offset;
}

vec3 hookLit(vec3 color, vec3 light) {
  vec3 emissive = hookEmissive;
  hook_colorPlant(vHookRoot, vHookAlong, hookTime, color, emissive);
  return color * light + emissive;
}

#ifdef HOOK_KEEPS_LIGHT
  // The colour hook needs the texture's colour unlit, so the light goes to the fragment shader by itself.
  varying vec3 vHookLight;
  #ifndef OVERRIDE
    #define lightVertex(point, mvPosition, normal, leaf, diffuse, sheen) lightVertex(point, mvPosition, normal, leaf, vHookLight, sheen); diffuse = vec3(1.0)
  #endif
#endif
