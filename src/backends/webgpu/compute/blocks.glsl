// Reads the buffers `tileTable` and `blockTable` of a BlockTable.

uniform int blockCount;

struct Block {
  // Its place in the list of all the drawn tiles' blocks.
  int index;
  Box roots;
  // Its side, and the span of its roots' heights. The box's own differences are rounded.
  vec2 size;
  // Its plants in the pool. It has none if a finer tile draws that place.
  int first;
  int count;
  // The tile's corner on the map, and its width.
  vec3 tile;
  // Where the feature's own vectors start, in `tileTable` and in `blockTable`.
  int ownOfTile;
  int ownOfBlock;
};

Block readBlock(int index) {
  int tileRow = 3 * (index >> 4);
  vec4 tile = tileTable[tileRow];
  // A tile's fourth number holds its first row of blocks, and in the low four bits the quarters that it draws.
  int word = int(tile.w);
  int blockRow = BLOCK_VECTORS * ((word & ~15) + (index & 15));
  vec4 row = blockTable[blockRow];
  int quarter = ((index >> 1) & 1) + 2 * ((index >> 3) & 1);
  float side = 0.25 * tile.z;
  vec3 low = vec3(tile.x + side * float(index & 3), row.x, tile.y + side * float((index >> 2) & 3));
  Box roots = Box(low, low + vec3(side, row.y, side));
  int count = int(row.w) * ((word >> quarter) & 1);
  return Block(index, roots, vec2(side, row.y), int(row.z), count, tile.xyz, tileRow + 1, blockRow + 1);
}

// Counts a block's plants whose `orderCode`, which the feature defines, is below a limit. They are sorted by it.
int countBelow(Block block, float limit) {
  int low = 0;
  for (int left = block.count; left > 0; left >>= 1) {
    if (orderCode(block.first + low + (left >> 1)) < limit) {
      low += (left >> 1) + 1;
      left--;
    }
  }
  return low;
}
