// The places at which a patch extends a vertex shader of three's. PatchedStages.ts calls these functions.

#include <common>

vec3 objectNormal;
vec3 transformed;

void beginVertex() {
  #include <beginnormal_vertex>
  #include <begin_vertex>
}

void projectVertex() {
  #include <project_vertex>
}
