#if defined(FACE_NORMALS) && !defined(OVERRIDE)
  varying vec3 vFrontLight;
  varying vec3 vBackLight;
  varying vec3 vLeafGlow;

  vec4 twoSidedColor() {
    vec4 color = plantColor();
    return vec4(max(color.rgb * (gl_FrontFacing ? vFrontLight : vBackLight) + vLeafGlow, 0.0), color.a);
  }
  #define plantColor twoSidedColor
#endif
