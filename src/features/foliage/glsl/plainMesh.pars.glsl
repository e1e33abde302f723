// A user's hook is written for one mesh, and may project vertices without the instance's matrix. So the shader is shown
// a mesh that is not instanced, in its own coordinates, whose matrices put it where the plant stands.

uniform mat4 plantFromMesh;
uniform mat4 meshFromPlant;

mat4 plantModelMatrix;
mat4 plantModelViewMatrix;
mat3 plantNormalMatrix;
vec3 plantMeshPosition;
vec3 plantMeshNormal;
vec4 plantMeshTangent;

void placePlantMesh() {
  mat4 placement = instanceMatrix * plantFromMesh;
  plantModelMatrix = modelMatrix * placement;
  plantModelViewMatrix = modelViewMatrix * placement;
  plantNormalMatrix = transpose(inverse(mat3(plantModelViewMatrix)));
  plantMeshPosition = (meshFromPlant * vec4(position, 1.0)).xyz;
  plantMeshNormal = normalize(normal * mat3(plantFromMesh));
  #ifdef USE_TANGENT
    plantMeshTangent = vec4(normalize(mat3(meshFromPlant) * tangent.xyz), tangent.w);
  #endif
}

#define modelMatrix plantModelMatrix
#define modelViewMatrix plantModelViewMatrix
#define normalMatrix plantNormalMatrix
#define position plantMeshPosition
#define normal plantMeshNormal
#define tangent plantMeshTangent
#undef USE_INSTANCING
