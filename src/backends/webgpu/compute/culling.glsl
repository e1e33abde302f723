// How a box lies relative to a camera, by the formulas of LodMetrics.ts and Horizon.ts. It follows environment.glsl,
// and its positions are measured from the anchor too.

// Their normals point in.
uniform vec4 frustumPlanes[6];
// The place from which the buffer `horizonSlopes` was measured. w is 0 if hills hide nothing.
uniform vec4 horizonEye;

const int RANGE_STEPS = 4;
const int SECTORS = 256;
const int RINGS = 32;

struct Box {
  vec3 low;
  vec3 high;
};

Box growBox(Box box, vec3 down, vec3 up) {
  return Box(box.low - down, box.high + up);
}

// It is 0 or less if any of the box may be inside.
float metresOutside(Box box) {
  float outside = -1e30;
  for (int side = 0; side < 6; side++) {
    vec4 plane = frustumPlanes[side];
    vec3 furthest = max(plane.xyz * box.low, plane.xyz * box.high);
    outside = max(outside, -(furthest.x + furthest.y + furthest.z + plane.w));
  }
  return outside;
}

float metresBetween(Box box, vec3 point) {
  return distance(clamp(point, box.low, box.high), point);
}

// The least value of `apparentDistance` in the box.
float leastApparentDistance(Box box) {
  float fromViewer = metresBetween(box, viewerPosition) * viewerLod.x;
  return max(max(fromViewer, metresBetween(box, eyePosition.xyz) * eyeLod), viewerLod.y);
}

// The least value of `rangeShare` in the box.
float leastRangeShare(Box box, float reach) {
  float radius = 0.0;
  for (int turn = 0; turn < RANGE_STEPS; turn++) {
    vec2 centre = viewerPosition.xz + viewerLod.zw * radius;
    vec2 offset = clamp(centre, box.low.xz, box.high.xz) - centre;
    float gap = length(offset);
    if (gap <= radius) break;
    radius += (gap - radius) / (1.0 + dot(offset, viewerLod.zw) / gap);
  }
  return length(vec2(radius, clamp(viewerPosition.y, box.low.y, box.high.y) - viewerPosition.y)) / reach;
}

// Whether hills hide all of the circle around the box, up to the box's top.
bool isBehindHills(Box box) {
  vec2 offset = 0.5 * (box.low.xz + box.high.xz) - horizonEye.xz;
  float metres = length(offset);
  float radius = 0.5 * distance(box.low.xz, box.high.xz);
  bool isHidden = horizonEye.w > 0.0 && metres - radius >= 1.0;
  if (isHidden) {
    int ring = min(int(2.0 * log2(metres - radius)), RINGS - 1);
    float rise = box.high.y - horizonEye.y;
    float slope = rise / (rise > 0.0 ? metres - radius : metres + radius);
    float bearing = atan(offset.y, offset.x) * (float(SECTORS) / PI2);
    float spread = asin(radius / metres) * (float(SECTORS) / PI2);
    for (int sector = int(floor(bearing - spread)); isHidden && float(sector) <= bearing + spread; sector++)
      isHidden = slope < horizonSlopes[ring * SECTORS + (sector & (SECTORS - 1))];
  }
  return isHidden;
}
