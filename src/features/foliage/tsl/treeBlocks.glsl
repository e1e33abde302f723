// What the kernels of far trees share. They choose blocks as ImpostorDrawList.ts does, and write runs as RunList.ts does.

uniform highp usampler2D treeRecords;
uniform vec4 treeLevels;
// For a tree of scale 1: its size, how far it spreads and its top. w is the metres that a shader hook may add.
uniform vec4 treeExtent;

// What GpuImpostorDrawList.ts adds to a tile.
struct TreeTile {
  float floorHeight;
  float rise;
  float largest;
  bool hasMeshes;
  // Whether the CPU lists its trees for the camera.
  bool isListed;
};

TreeTile readTreeTile(Block block) {
  vec4 first = tileTable[block.ownOfTile];
  return TreeTile(first.x, first.y, first.z, first.w > 0.0, tileTable[block.ownOfTile + 1].x > 0.0);
}

// A tree's rank, as treeRecord.ts stores it.
float orderCode(int tree) {
  return float((texelFetch(treeRecords, ivec2(tree & 1023, tree >> 10), 0).y >> 16u) & 255u);
}

// Returns how many of a block's trees are drawn. It is 0 outside the frustum, and behind hills.
int countDrawn(Block block, TreeTile tile) {
  float share = rankCut(leastApparentDistance(block.roots));
  float size = treeExtent.x * tile.largest;
  float margin = max(size, share < 1.0 ? float(MAX_WIDENING) * treeExtent.y * tile.largest : 0.0) + treeExtent.w;
  if (metresOutside(block.roots) > margin || leastRangeShare(block.roots, treeLevels.w) >= 1.0) return 0;
  if (isBehindHills(growBox(block.roots, vec3(margin, 0.0, margin), vec3(margin, size + treeExtent.w, margin)))) return 0;
  return countBelow(block, 255.0 * (log2(share) - float(LOWEST_RANK_OCTAVE)) / float(RANK_OCTAVES));
}

// treeRecord.glsl describes a run's three texels.
void storeRun(int row, vec4 corner, vec4 trees, vec4 clip) {
  ivec2 texel = ivec2(3 * (row & 127), row >> 7);
  imageStore(runImage, texel, corner);
  imageStore(runImage, texel + ivec2(1, 0), trees);
  imageStore(runImage, texel + ivec2(2, 0), clip);
}

// Some consecutive trees of a block. Those after the first `whole` are drawn only between the slopes of `shown`.
struct Span {
  int first;
  int count;
  int whole;
  vec2 shown;
};

int rowsOf(int trees, int perRun) {
  return (trees + perRun - 1) / perRun;
}

void storeSpan(int firstRow, int perRun, Block block, Span span) {
  TreeTile tile = readTreeTile(block);
  vec4 corner = vec4(block.tile.x, tile.floorHeight, block.tile.y, block.tile.z);
  for (int done = 0; done < span.count; done += perRun) {
    float count = float(min(span.count - done, perRun)) * (tile.hasMeshes ? -1.0 : 1.0);
    vec4 trees = vec4(float(block.first + span.first + done), count, tile.rise, tile.largest);
    storeRun(firstRow + done / perRun, corner, trees, vec4(span.shown, float(span.whole - done), 0.0));
  }
}
