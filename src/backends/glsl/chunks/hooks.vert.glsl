// Runs a plant's hooks in its vertex shader. The shaders of plants call these functions where HOOKS is defined.

#define HOOKS

uniform vec3 hookEmissive;
// The height of each of a model's variants.
uniform vec4 hookHeights[16];

// It is not interpolated, or a hash of it would differ from pixel to pixel.
flat varying vec3 vHookRoot;
varying float vHookAlong;

float hookHeight(float shape) {
  int variant = int(fract(shape) * 128.0 + 0.5);
  return hookHeights[variant >> 2][variant & 3];
}

// How far the displacement hook moves a vertex. As `detail` falls to 0, the colour hook sees the plant as the ground does.
vec3 hookShift(vec3 offset, vec3 root, float along, float detail) {
  along = clamp(along, 0.0, 1.0);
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
