// A user's hook is written for one mesh, and may project vertices without the instance's matrix. So the shader is shown
// a mesh that is not instanced, in its own coordinates, whose matrices put it where the plant stands.

uniform mat4 plantFromMesh;
uniform mat4 meshFromPlant;

mat4 plantModelMatrix;
mat4 plantModelViewMatrix;
mat3 plantNormalMatrix;

void placePlantMesh() {
  mat4 placement = instanceMatrix * plantFromMesh;
  plantModelMatrix = modelMatrix * placement;
  plantModelViewMatrix = modelViewMatrix * placement;
  plantNormalMatrix = transpose(inverse(mat3(plantModelViewMatrix)));
}

#define modelMatrix plantModelMatrix
#define modelViewMatrix plantModelViewMatrix
#define normalMatrix plantNormalMatrix
#undef USE_INSTANCING
