// Lights the vertices of a tree's coarser meshes as its impostor is lit, so that nothing changes between the two.

#ifndef OVERRIDE
  // For each variant: the crown's radius, half its height, and the height of its middle.
  uniform vec3 treeOutlines[16];

  #ifdef FACE_NORMALS
    varying vec3 vFrontLight;
    varying vec3 vBackLight;
    varying vec3 vLeafGlow;
  #endif

  // `local` is the vertex in the model's space, and `shape` the instance's `plantShape.x`.
  vec3 lightCoarseMesh(vec3 point, vec4 mvPosition, vec3 normal, vec3 local, float shape, float leaves) {
    vec3 outline = treeOutlines[int(fract(shape) * 128.0 + 0.5) & 15];
    mat3 axes = mat3(instanceMatrix);
    vec3 toSun = (toMainLight() * mat3(modelViewMatrix)) * axes;
    toSun = normalize(toSun / (vec3(dot(axes[0], axes[0]), dot(axes[1], axes[1]), dot(axes[2], axes[2])) * outline.xyx));
    float sunward = dot((local - vec3(0.0, outline.z, 0.0)) / outline.xyx, toSun);
    // Wood keeps its true shadow, or a trunk would be sunlit under its crown.
    point += axes * (outline.xyx * toSun) * (leaves * max(CROWN_EXIT - sunward, 0.0));
    vec3 zenith = viewMatrix[1].xyz;
    float upward = dot(normal, zenith);
    vec3 level = normalize(vec3(0.0, 1e-4, 1.0) - zenith * zenith.z);
    CrownLight light = sumLights(point, mvPosition, level, 0.0, mix(1.0, selfShade(sunward), leaves));
    vec3 scattered = light.ambient + light.through * leaves;
    vec3 front = scattered + light.gradient * upward + light.direct * crownDiffuse(normal, light.toLight, leaves);
    #ifdef FACE_NORMALS
      vFrontLight = front;
      vBackLight = scattered - light.gradient * upward + light.direct * crownDiffuse(-normal, light.toLight, leaves);
      vLeafGlow = light.sheen;
      return vec3(1.0);
    #else
      return front;
    #endif
  }
  #define lightVertex(point, mvPosition, normal, leaf, diffuse, sheen) diffuse = lightCoarseMesh(point, mvPosition, normal, place, plantShape.x, leafShare(weight))
#endif
