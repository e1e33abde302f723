// The three passes of an InstanceCuller, by the formulas of InstanceCollector.ts. They count and add up, with no atomics,
// so the instances are in the same order in every frame.
//
// A column is twice a group's place in its layer, plus 1 for plants that only cast shadows. The buffer `sums` starts
// with two numbers for each row of the plan: a group's plants, or a part's first instance. Each page's columns follow.
// A plant's entry in `choices` has its column or -1, its places in the page's columns, its growth and its fade.

int sumOfPage(int page, int column) {
  return 2 * planRows + page * countsPerPage + column;
}

#if defined(CHOOSE_PASS)
  // Returns the plant's place among those that the page has in the column.
  int countPlant(int page, int column) {
    int place = int(sums[sumOfPage(page, column)]);
    sums[sumOfPage(page, column)] = uint(place + 1);
    return place;
  }

  vec4 choose(int page, Layer layer, Plant plant) {
    float size = layer.radius * plant.scale;
    float outside = metresOutside(Box(plant.root, plant.root)) - layer.margin;
    bool isSeen = outside <= size * MAX_GROWTH;
    bool isCaster = layer.hasCasters && outside <= size * float(SHADOW_REACH);
    float apparent = apparentDistance(plant.root);
    float share = thinningShare(layer.thinningSteps, apparent);
    float growth = thinningGrowth(plant.order, layer.density * share * thinningFade(plant.root, layer.reach, 0.0));
    if (!(isSeen || isCaster) || plant.order > layer.density || growth < MIN_GROWTH) return vec4(-1.0);

    float radii = apparent / size * (0.85 + 0.3 * plant.random);
    int variant = (int(plant.variant) % layer.variants) * layer.levels;
    int lastLevel = int(planTable[layer.firstGroup + variant].z) - 1;
    int level = 0;
    float end = float(SECOND_LEVEL_FROM);
    for (; level < lastLevel && radii >= end; level++) end *= 3.0;
    float fade = 0.0;
    if (layer.crossFades && level < lastLevel) fade = max(1.0 + (radii / end - 1.0) / FADE_BAND, 0.0);

    int column = 2 * (variant + level);
    if (!isSeen) column++;
    int places = countPlant(page, column);
    if (isSeen && fade > 0.0) places += PAGE_SIZE * countPlant(page, column + 2);
    return vec4(float(column), float(places), growth * clamp(inversesqrt(sqrt(share)), 1.0, MAX_GROWTH), fade);
  }

  // Each invocation goes through one page.
  void main() {
    int index = int(gl_GlobalInvocationID.x);
    if (index < pageCount) {
      Page page = readPage(index);
      Layer layer = readLayer(page.layer);
      for (int column = 0; column < 2 * layer.variants * layer.levels; column++) sums[sumOfPage(index, column)] = 0u;
      for (int at = 0; at < page.plants; at++) {
        Plant plant = readPlant(page, at);
        vec4 choice = vec4(-1.0);
        if (((page.quarters >> plant.quarter) & 1) == 1) choice = choose(index, layer, plant);
        choices[index * PAGE_SIZE + at] = choice;
      }
    }
  }
#elif defined(SUM_PASS)
  // Replaces each page's count by that of the pages before it. `slot` is twice the group's row, plus 1 for casters.
  void sumPages(int slot) {
    Layer layer = readLayer(int(planTable[slot / 2].w));
    uint total = 0u;
    for (int page = layer.firstPage; page < layer.endPage; page++) {
      int at = sumOfPage(page, slot - 2 * layer.firstGroup);
      uint count = sums[at];
      sums[at] = total;
      total += count;
    }
    sums[slot] = total;
  }

  // Places the instances of a draw's parts from `first` on, and returns where they end.
  uint placeParts(int draw, int isCaster, uint first) {
    uint end = first;
    for (int part = int(planTable[groupCount + draw].x); part > 0; part = int(planTable[part + 1].w)) {
      sums[2 * part + isCaster] = end;
      end += sums[2 * int(planTable[part + 1].z) + isCaster];
    }
    return end;
  }

  // It runs as a single workgroup. Each draw has two sets of arguments: for the camera, and for shadow maps.
  void main() {
    int own = int(gl_LocalInvocationID.x);
    for (int slot = own; slot < 2 * groupCount; slot += WORKGROUP_SIZE) sumPages(slot);
    barrier();
    if (own == 0) {
      uint first = 0u;
      for (int draw = 0; draw < drawCount; draw++) {
        uint endOfSeen = placeParts(draw, 0, first);
        uint end = placeParts(draw, 1, endOfSeen);
        setInstances(2 * draw, first, endOfSeen - first);
        setInstances(2 * draw + 1, first, end - first);
        first = end;
      }
    }
  }
#else
  vec3 tintOfPlant(Layer layer, Plant plant) {
    float place = plant.tone * float(layer.tints - 1);
    vec3 before = planTable[layer.firstTint + int(floor(place))].xyz;
    vec3 after = planTable[layer.firstTint + int(ceil(place))].xyz;
    return plant.paint * mix(before, after, fract(place));
  }

  void writeParts(int page, int column, int place, Layer layer, Plant plant, float growth, float fade) {
    ivec4 group = ivec4(planTable[layer.firstGroup + (column >> 1)]);
    uint before = sums[sumOfPage(page, column)] + uint(place);
    for (int part = group.x; part < group.x + 2 * group.y; part += 2) {
      uint at = 4u * (sums[2 * part + (column & 1)] + before);
      vec4 material = planTable[part];
      vec4 shape = planTable[part + 1];
      float scale = growth * layer.modelScale;
      instanceMatrices[at] = vec4(plant.axes[0] * scale, 0.0);
      instanceMatrices[at + 1u] = vec4(plant.axes[1] * scale, 0.0);
      instanceMatrices[at + 2u] = vec4(plant.axes[2] * scale, 0.0);
      instanceMatrices[at + 3u] = vec4(plant.root, 1.0);
      instanceAttributes[at] = vec4(plant.wind, layer.bendsFromGround);
      instanceAttributes[at + 1u] = vec4(plant.slope, plant.followsGround, layer.radius * plant.scale * growth);
      instanceAttributes[at + 2u] = vec4(material.xyz * mix(tintOfPlant(layer, plant), vec3(1.0), material.w), plant.shade);
      instanceAttributes[at + 3u] = vec4(shape.x + plant.variant / 128.0, shape.y, plant.facing, fade);
    }
  }

  // Each invocation writes the instances of one plant.
  void main() {
    int id = int(gl_GlobalInvocationID.x);
    int index = id / PAGE_SIZE;
    if (index < pageCount) {
      Page page = readPage(index);
      vec4 choice = choices[id];
      if (id % PAGE_SIZE < page.plants && choice.x >= 0.0) {
        Layer layer = readLayer(page.layer);
        Plant plant = readPlant(page, id % PAGE_SIZE);
        int column = int(choice.x);
        int places = int(choice.y);
        writeParts(index, column, places % PAGE_SIZE, layer, plant, choice.z, choice.w);
        if ((column & 1) == 0 && choice.w > 0.0)
          writeParts(index, column + 2, places / PAGE_SIZE, layer, plant, choice.z, choice.w - 1.0);
      }
    }
  }
#endif
