// What both stages of a plant's shader know about the season.

// The values of `Leaves` in habits.ts.
const float MARKED_LEAVES = 1.0;
const float BUSH_LEAVES = 2.0;
const float FLOWERING = 3.0;

// Which pixels are leaves, how much the autumn's colour varies, whether normals flip on back faces, and the model's scale.
uniform vec4 plantHabit;

// What a leaf's brightness is multiplied by, and the share of its colour that this replaces.
varying vec4 vSeasonHue;
// The place in the model, in metres and shifted for each plant, and the share of the leaves that are left.
varying vec4 vSeasonPoint;
// For a mesh, the light that its colour is already multiplied by, and for an impostor its tint. Then the snow's load.
varying vec4 vSeasonLight;
// Only meshes have this: how far the normal points up, 1 for leaves, the share of the flowers, and that of the autumn.
varying vec4 vSeasonMesh;
