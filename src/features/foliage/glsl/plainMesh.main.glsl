// The start of `main`. These variables hide the attributes of the same names.
placePlantMesh();
mat4 instanceMatrix = mat4(1.0);
vec3 position = (meshFromPlant * vec4(position, 1.0)).xyz;
vec3 normal = normalize(normal * mat3(plantFromMesh));
#ifdef USE_TANGENT
  vec4 tangent = vec4(normalize(mat3(meshFromPlant) * tangent.xyz), tangent.w);
#endif
// The wind still works in the plant's coordinates.
#define movePlantVertex(point) (meshFromPlant * vec4(movePlantVertex((plantFromMesh * vec4(point, 1.0)).xyz), 1.0)).xyz
