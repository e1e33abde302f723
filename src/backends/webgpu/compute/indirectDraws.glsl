// Writes to the buffer `draws`, which is an IndirectDraws.

void setInstances(int draw, uint first, uint count) {
  draws[5 * draw + 1] = count;
  draws[5 * draw + 4] = first;
}
