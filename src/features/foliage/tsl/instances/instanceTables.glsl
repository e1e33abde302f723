// Reads the buffers `pageList`, `planTable` and `plantRows`, which PageList.ts, PlanTable.ts and PagePool.ts write.

uniform int layerCount;
uniform int pageCount;
uniform int groupCount;
uniform int drawCount;
uniform int planRows;
uniform int countsPerPage;

struct Layer {
  vec3 thinningSteps;
  float density;
  float reach;
  float radius;
  float modelScale;
  float margin;
  int firstPage;
  int endPage;
  int firstTint;
  int tints;
  int firstGroup;
  int variants;
  int levels;
  float bendsFromGround;
  bool crossFades;
  bool hasCasters;
};

struct Page {
  // Its tile's corner.
  vec3 corner;
  int firstPlant;
  int plants;
  int layer;
  // A bit for each quarter that its tile draws.
  int quarters;
};

// The numbers of `Row` in buildInstances.ts, in the same order.
struct Plant {
  float order;
  vec3 root;
  mat3 axes;
  vec2 slope;
  float tone;
  vec3 wind;
  float variant;
  float random;
  float scale;
  float shade;
  float facing;
  vec3 paint;
  int quarter;
  float followsGround;
};

Layer readLayer(int index) {
  vec4 thinning = pageList[5 * index];
  vec4 sizes = pageList[5 * index + 1];
  ivec4 spans = ivec4(pageList[5 * index + 2]);
  vec4 groups = pageList[5 * index + 3];
  vec4 flags = pageList[5 * index + 4];
  return Layer(
    thinning.xyz, thinning.w, sizes.x, sizes.y, sizes.z, sizes.w, spans.x, spans.y, spans.z, spans.w,
    int(groups.x), int(groups.y), int(groups.z), groups.w, flags.x > 0.0, flags.y > 0.0
  );
}

Page readPage(int index) {
  vec4 place = pageList[5 * layerCount + 2 * index];
  vec4 owner = pageList[5 * layerCount + 2 * index + 1];
  return Page(vec3(place.x, 0.0, place.y), int(place.z) * PAGE_SIZE, int(place.w), int(owner.x), int(owner.y));
}

Plant readPlant(Page page, int index) {
  int at = 7 * (page.firstPlant + index);
  vec4 place = plantRows[at];
  vec4 first = plantRows[at + 1];
  vec4 second = plantRows[at + 2];
  vec4 third = plantRows[at + 3];
  vec4 wind = plantRows[at + 4];
  vec4 look = plantRows[at + 5];
  vec4 paint = plantRows[at + 6];
  mat3 axes = mat3(first.xyz, vec3(first.w, second.xy), vec3(second.zw, third.x));
  return Plant(
    place.x, page.corner + place.yzw, axes, third.yz, third.w, wind.xyz, wind.w,
    look.x, look.y, look.z, look.w, paint.xyz, int(paint.w) & 3, float(int(paint.w) >> 2)
  );
}
