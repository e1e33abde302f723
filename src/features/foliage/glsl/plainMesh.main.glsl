// The start of `main`.
placePlantMesh();
// Hides the attribute from code that reads it without asking for USE_INSTANCING.
mat4 instanceMatrix = mat4(1.0);
// The wind still works in the plant's coordinates.
#define movePlantVertex(point) (meshFromPlant * vec4(movePlantVertex((plantFromMesh * vec4(point, 1.0)).xyz), 1.0)).xyz
