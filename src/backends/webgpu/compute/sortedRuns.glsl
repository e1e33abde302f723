// The three passes of a RunCuller. A run is the part of a block that one level draws. Each level's instances have a row
// of places for plants, which its runs take in order. The feature defines these functions:
//
// void selectRuns(Block block) calls `addRun` at most once for each level.
// int placesPerInstance(int level)
// int rowsPerInstance(int level) is the room that an instance takes in the output. It divides that of the level before.
// int levelStart(int level) is the first run's place.
// int runEnd(Run run) is the next run's place.
// void writeRun(Run run, int firstRow) writes a run's rows, given the first of its level.
// void writeLevel(int level, int firstRow, int end) writes what lies before and after the runs. Every invocation calls it.

struct Run {
  int level;
  // Its first place.
  int start;
  int block;
  int count;
  // The feature's own bits.
  uint own;
};

// Each level has room for a run from every block.
void addRun(int level, Block block, float metres, int count, uint own) {
  int rank = int(atomicAdd(runCounts[level], 1u));
  foundRuns[level * blockCount + rank] = uvec4(uint(metres * 256.0), uint(block.index), uint(count), own);
}

Run readSortedRun(int level, int rank) {
  uvec4 words = sortedRuns[level * blockCount + rank];
  return Run(level, int(words.x), int(words.y), int(words.z), words.w);
}

#if defined(SELECT_PASS)
  void main() {
    int index = int(gl_GlobalInvocationID.x);
    if (index < blockCount) {
      Block block = readBlock(index);
      if (block.count > 0) selectRuns(block);
    }
  }
#elif defined(SORT_PASS)
  // The runs were found in no fixed order. Each counts those before it by the keys of DepthOrder.ts, of which no two are
  // equal, so the result is the same in every frame.
  void main() {
    int rank = int(gl_GlobalInvocationID.x);
    for (int level = 0; level < LEVELS; level++) {
      int runs = int(runCounts[level]);
      int first = level * blockCount;
      if (rank < runs) {
        uvec4 run = foundRuns[first + rank];
        int before = 0;
        for (int at = 0; at < runs; at++) {
          uvec2 other = foundRuns[first + at].xy;
          if (other.x < run.x || (other.x == run.x && other.y < run.y)) before++;
        }
        sortedRuns[first + before] = run;
      }
    }
  }
#else
  // Where a run starts depends on where the last one ended, so one invocation goes through a whole level.
  void placeRuns(int level) {
    int runs = int(runCounts[level]);
    int end = levelStart(level);
    for (int rank = 0; rank < runs; rank++) {
      Run run = readSortedRun(level, rank);
      run.start = end;
      sortedRuns[level * blockCount + rank].x = uint(end);
      end = runEnd(run);
    }
    runCounts[LEVELS + level] = uint(end);
  }

  // It runs as a single workgroup.
  void main() {
    int own = int(gl_LocalInvocationID.x);
    if (own < LEVELS) placeRuns(own);
    barrier();
    int firstRow = 0;
    for (int level = 0; level < LEVELS; level++) {
      int runs = int(runCounts[level]);
      int end = int(runCounts[LEVELS + level]);
      int instances = (end + placesPerInstance(level) - 1) / placesPerInstance(level);
      writeLevel(level, firstRow, end);
      for (int rank = own; rank < runs; rank += WORKGROUP_SIZE) writeRun(readSortedRun(level, rank), firstRow);
      if (own == 0) setInstances(level, uint(firstRow / rowsPerInstance(level)), uint(instances));
      firstRow += instances * rowsPerInstance(level);
    }
    barrier();
    if (own < LEVELS) runCounts[own] = 0u;
  }
#endif
