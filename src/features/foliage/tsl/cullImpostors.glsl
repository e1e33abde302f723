// Chooses and writes a camera's runs of far trees, as BlockRuns.ts does. Level 0 is the near impostors, and 1 the far.

// For each level, the rows of the buffer `listedRuns` that the CPU has filled. They come first.
uniform vec2 listedRows;

void selectRuns(Block block) {
  TreeTile tile = readTreeTile(block);
  if (tile.isListed) return;
  int count = countDrawn(block, tile);
  if (count == 0) return;
  vec3 extent = treeExtent.xyz * tile.largest;
  uint hidden = findHidden(growBox(block.roots, vec3(extent.y, 0.0, extent.y), extent.yzy));
  int level = leastApparentDistance(block.roots) < treeLevels.z * extent.x ? 0 : 1;
  addRun(level, block, metresBetween(block.roots, viewerPosition), count, hidden);
}

int treesPerRow(int level) {
  return level == 0 ? NEAR_RUN : FAR_INSTANCE;
}

int rowsPerInstance(int level) {
  return level == 0 ? NEAR_INSTANCE / NEAR_RUN : 1;
}

// A place is a whole row here.
int placesPerInstance(int level) {
  return rowsPerInstance(level);
}

int levelStart(int level) {
  return int(level == 0 ? listedRows.x : listedRows.y);
}

// A block is drawn below the hidden slopes, with a few of its trees whole, and again above them.
void splitRun(Run run, out Span lower, out Span upper) {
  vec2 hidden = run.own == 0u ? vec2(STEEPEST) : hiddenSlopes(run.own);
  int whole = run.own == 0u ? run.count : rowsOf(run.count, BACKDROP_EVERY);
  lower = Span(0, hidden.x > -STEEPEST ? run.count : whole, whole, vec2(-STEEPEST, hidden.x));
  upper = Span(whole, hidden.y < STEEPEST ? run.count - whole : 0, 0, vec2(hidden.y, STEEPEST));
}

int runEnd(Run run) {
  Span lower;
  Span upper;
  splitRun(run, lower, upper);
  return run.start + rowsOf(lower.count, treesPerRow(run.level)) + rowsOf(upper.count, treesPerRow(run.level));
}

void writeRun(Run run, int firstRow) {
  Block block = readBlock(run.block);
  int perRow = treesPerRow(run.level);
  Span lower;
  Span upper;
  splitRun(run, lower, upper);
  storeSpan(firstRow + run.start, perRow, block, lower);
  storeSpan(firstRow + run.start + rowsOf(lower.count, perRow), perRow, block, upper);
}

void writeLevel(int level, int firstRow, int end) {
  int own = int(gl_LocalInvocationID.x);
  for (int row = own; row < levelStart(level); row += WORKGROUP_SIZE) {
    int at = 3 * (level * int(listedRows.x) + row);
    storeRun(firstRow + row, listedRuns[at], listedRuns[at + 1], listedRuns[at + 2]);
  }
  // The last instance may have room for more runs, which must be empty.
  int rows = rowsPerInstance(level);
  if (end + own < rowsOf(end, rows) * rows) storeRun(firstRow + end + own, vec4(0.0), vec4(0.0), vec4(0.0));
}
