// Reads a far tree from the pool. The layout is that of treeRecord.ts.

uniform highp usampler2D treeRecords;
// Three texels for each run. The first has its tile's corner and width. The second has its first tree, its number
// of trees, which is negative if the tile also has meshes, the tile's range of heights and its largest scale. The
// third has the slopes from the eye between which its trees are drawn, and how many of the first are drawn whole.
uniform highp sampler2D treeRuns;
// The trees that a run has room for, and those that an instance has.
uniform vec2 treeRunSizes;

struct Tree {
  vec3 root;
  // The rotation from the model's space to the ground's.
  mat3 turn;
  // The horizontal and the vertical scale.
  vec2 scales;
  vec3 paint;
  int variant;
  int tone;
  float random;
  // The lowest share of the density at which the tree stands.
  float rank;
  // The trees per square metre around it.
  float crowding;
  float shade;
  float facing;
  bool hasMesh;
  // Whether it is drawn only between the slopes of `shown`.
  bool isClipped;
  vec2 shown;
  // Whether its run is long enough to have this tree.
  bool exists;
};

// Returns four fields of a word, each from 0 to 1.
vec4 unpackFields(uvec4 words, uvec4 shifts, uvec4 masks) {
  return vec4(ivec4((words >> shifts) & masks)) / vec4(masks);
}

Tree readTree(int instance, float quad) {
  float runInInstance = floor((quad + 0.5) / treeRunSizes.x);
  float place = quad - runInInstance * treeRunSizes.x;
  int runIndex = instance * int(treeRunSizes.y / treeRunSizes.x + 0.5) + int(runInInstance);
  ivec2 texel = ivec2(3 * (runIndex & 127), runIndex >> 7);
  vec4 corner = texelFetch(treeRuns, texel, 0);
  vec4 run = texelFetch(treeRuns, texel + ivec2(1, 0), 0);
  vec4 clip = texelFetch(treeRuns, texel + ivec2(2, 0), 0);
  int index = int(run.x + min(place, max(abs(run.y) - 1.0, 0.0)));
  uvec4 words = texelFetch(treeRecords, ivec2(index & 1023, index >> 10), 0);
  vec4 spot = unpackFields(words.xyxx, uvec4(0u, 0u, 14u, 28u), uvec4(16383u, 65535u, 16383u, 15u));
  vec4 form = unpackFields(words.zzyy, uvec4(0u, 8u, 24u, 16u), uvec4(255u));
  vec4 stance = unpackFields(words.wwzz, uvec4(0u, 6u, 26u, 29u), uvec4(63u, 63u, 7u, 7u));
  vec4 look = unpackFields(words.wwww, uvec4(12u, 17u, 22u, 27u), uvec4(31u));

  // The tree is turned about Y, and then tipped over by two reflections: in the ground, and in the plane whose normal
  // lies halfway between Y and the tree's up.
  vec2 lean = (63.0 * stance.xy - 31.0) / 31.0;
  lean *= abs(lean);
  vec3 halfway = normalize(vec3(lean.x, sqrt(max(1.0 - dot(lean, lean), 0.0)), lean.y));
  float yaw = PI2 * form.z;
  vec3 right = reflect(vec3(cos(yaw), 0.0, -sin(yaw)), halfway);
  vec3 up = reflect(vec3(0.0, -1.0, 0.0), halfway);

  return Tree(
    corner.xyz + spot.xyz * vec3(corner.w, run.z, corner.w),
    mat3(right, up, cross(right, up)),
    form.xy * run.w,
    look.rgb * look.rgb,
    int((words.z >> 16u) & 63u),
    int((words.z >> 22u) & 15u),
    spot.w,
    exp2(21.0 * form.w - 20.0),
    exp2(13.0 * look.w - 14.0),
    stance.z,
    stance.w,
    run.y < 0.0,
    place >= clip.z && up.y > 0.9,
    clip.xy,
    place < abs(run.y)
  );
}
