// Lists the far trees that one shadow camera draws. A shadow map is the same in any order, so one pass is enough.

// It runs as a single workgroup.
void main() {
  int own = int(gl_LocalInvocationID.x);
  for (int index = own; index < blockCount; index += WORKGROUP_SIZE) {
    Block block = readBlock(index);
    int count = 0;
    if (block.count > 0) count = countDrawn(block, readTreeTile(block));
    if (count > 0) {
      int row = int(atomicAdd(rowCount[0], uint(rowsOf(count, CASTER_RUN))));
      storeSpan(row, CASTER_RUN, block, Span(0, count, count, vec2(-STEEPEST, STEEPEST)));
    }
  }
  barrier();
  if (own == 0) {
    setInstances(0, 0u, atomicLoad(rowCount[0]));
    atomicStore(rowCount[0], 0u);
  }
}
