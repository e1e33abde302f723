// Chooses and writes the runs of a batch of grass, as BlockList.ts and ChunkMesh.ts do on the CPU. The levels go from
// near to far. One for the shadow casters follows them, if there are any.

// What GpuGrassDrawList.ts adds to a tile.
struct GrassTile {
  int layer;
  float limit;
  // How far its blades reach from their roots: in any direction, to the sides and downward.
  float reach;
  float sideways;
  float down;
  float height;
  // What a shader hook may add to those.
  float margin;
};

GrassTile readGrassTile(Block block) {
  vec4 first = tileTable[block.ownOfTile];
  vec4 second = tileTable[block.ownOfTile + 1];
  return GrassTile(int(first.x), first.y, first.z, first.w, second.x, second.y, second.z);
}

// The most that `grazingShare` can be in the block, as in GrazingAngleLod.ts.
float mostGrazingShare(Block block, Grass grass, float share) {
  if (eyePosition.w == 0.0 || grass.hiddenBelow == 0.0) return 1.0;
  vec4 plane = blockTable[block.ownOfBlock];
  float above = dot(plane.xyz, eyePosition.xyz - vec3(block.roots.low.x, 0.0, block.roots.low.z)) - plane.w;
  float steepest = max(above, 0.0) / (metresBetween(block.roots, eyePosition.xyz) + 1e-6) + blockTable[block.ownOfBlock + 1].x;
  return grazingShare(steepest / grass.hiddenBelow, share);
}

float orderCode(int blade) {
  return bits(texelFetch(bladePlaces, ivec2(blade & 1023, blade >> 10), 0).x, 22, 10);
}

void selectRuns(Block block) {
  GrassTile tile = readGrassTile(block);
  Grass grass = readGrass(tile.layer);
  float metres = metresBetween(block.roots, viewerPosition);
  Box blades = growBox(block.roots, vec3(tile.sideways, tile.down, tile.sideways), vec3(tile.sideways, tile.height, tile.sideways));
  bool isSeen = metresOutside(blades) <= tile.margin && metresOutside(block.roots) <= tile.reach + tile.margin;
  bool casts = LEVELS > VISIBLE_LEVELS && metres < grass.shadowDistance;
  if (!(isSeen || casts) || metres + 1.5 * block.size.x + block.size.y < grass.handover.x) return;

  float apparent = leastApparentDistance(block.roots);
  float share = thinningShare(grass.thinningSteps, apparent);
  float fade = 1.0 - smoothstep(0.75, 1.0, leastRangeShare(block.roots, grass.reach));
  float kept = share * fade * mostGrazingShare(block, grass, share) * (1.0 - smoothstep(grass.handover.z, grass.handover.w, metres));
  int count = countBelow(block, sqrt(grass.density * min(kept, 1.0) / tile.limit) * 1024.0 - 0.5);
  if (count == 0) return;
  int detail = int(clamp(ceil(log(grass.straightFrom / (apparent + 1e-6)) / log(DETAIL_STEP)), 0.0, float(VISIBLE_LEVELS - 1)));
  if (isSeen) addRun(VISIBLE_LEVELS - 1 - detail, block, metres, count, 0u);
  if (casts) addRun(VISIBLE_LEVELS, block, metres, count, 0u);
}

int placesPerInstance(int level) {
  return level < VISIBLE_LEVELS ? VISIBLE_CHUNK : CASTER_CHUNK;
}

int rowsPerInstance(int level) {
  return 1;
}

int levelStart(int level) {
  return 0;
}

// A chunk holds two runs at most, so a second run takes the rest of it.
int runEnd(Run run) {
  int size = placesPerInstance(run.level);
  int used = run.start % size;
  return run.start + (used > 0 ? max(run.count, size - used) : run.count);
}

// bladeRecord.glsl describes a chunk's four vectors.
void writeRun(Run run, int firstRow) {
  Block block = readBlock(run.block);
  GrassTile tile = readGrassTile(block);
  int size = placesPerInstance(run.level);
  for (int chunk = run.start / size; chunk * size < run.start + run.count; chunk++) {
    // How many of the run's blades come before the chunk. It is negative if the run is the chunk's second.
    int done = chunk * size - run.start;
    int at = 4 * (firstRow + chunk) + (done < 0 ? 2 : 0);
    int end = min(run.count - done, size);
    chunks[at] = vec4(block.roots.low, block.size.x);
    chunks[at + 1] = vec4(float(block.first + done), float(end + 256 * tile.layer), block.size.y, tile.limit);
  }
}

// If the last chunk has room left, it has no second run.
void writeLevel(int level, int firstRow, int end) {
  int size = placesPerInstance(level);
  if (gl_LocalInvocationID.x == 0u && end % size > 0) chunks[4 * (firstRow + end / size) + 3] = vec4(0.0);
}
