// The three passes of a RunCuller. A run is the part of a block that one level draws. The feature defines:
//
// void selectRuns(Block block), which calls `addRun` at most once for each level.
// int plantsPerInstance(int level)
// int levelStart(int level), the number of plants that come before the level's first run.
// int runEnd(Run run), where the next run starts.
// void writeRun(Run run, int firstInstance, bool isLast), which writes its instances, from those of its level on.
// void writeLevel(int level, int firstInstance), which every invocation calls, to write what comes before the runs.

struct Run {
  int level;
  // Where it starts among the plants of its level's instances.
  int start;
  int block;
  int count;
  // The feature's own bits.
  uint own;
};

// Each level has room for a run from every block.
void addRun(int level, Block block, float metres, int count, uint own) {
  int place = int(atomicAdd(runCounts[level], 1u));
  foundRuns[level * blockCount + place] = uvec4(uint(metres * 256.0), uint(block.index), uint(count), own);
}

Run readSortedRun(int level, int place) {
  uvec4 words = sortedRuns[level * blockCount + place];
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
    int place = int(gl_GlobalInvocationID.x);
    for (int level = 0; level < LEVELS; level++) {
      int runs = int(runCounts[level]);
      int first = level * blockCount;
      if (place < runs) {
        uvec4 run = foundRuns[first + place];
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
    for (int place = 0; place < runs; place++) {
      Run run = readSortedRun(level, place);
      run.start = end;
      sortedRuns[level * blockCount + place].x = uint(end);
      end = runEnd(run);
    }
    int size = plantsPerInstance(level);
    runCounts[LEVELS + level] = uint((end + size - 1) / size);
  }

  // It runs as a single workgroup.
  void main() {
    int own = int(gl_LocalInvocationID.x);
    if (own < LEVELS) placeRuns(own);
    barrier();
    int firstInstance = 0;
    for (int level = 0; level < LEVELS; level++) {
      int runs = int(runCounts[level]);
      uint instances = runCounts[LEVELS + level];
      writeLevel(level, firstInstance);
      for (int place = own; place < runs; place += WORKGROUP_SIZE)
        writeRun(readSortedRun(level, place), firstInstance, place == runs - 1);
      if (own == 0) setInstances(level, uint(firstInstance), instances);
      firstInstance += int(instances);
    }
    barrier();
    if (own < LEVELS) runCounts[own] = 0u;
  }
#endif
