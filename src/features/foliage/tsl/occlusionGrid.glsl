// Reads the buffer `gridCells`, as `findHidden` in OcclusionGrid.ts does.

// The grid's eye, and its number of columns. That is 0 if it hides nothing.
uniform vec4 gridEye;
// The direction of its middle in turns, and the tolerance.
uniform vec2 gridView;

const float MIDDLE_ROW = 0.5 * float(GRID_ROWS - 1);

float columnAt(vec2 offset) {
  float turn = atan(offset.x, offset.y) / PI2 - gridView.x;
  return 0.5 * gridEye.w + (turn - floor(turn + 0.5)) * PI2 / COLUMN_ANGLE;
}

// Returns 0 if too little of the box is hidden. Otherwise it returns a word for `hiddenSlopes`, with the lowest hidden
// row and the highest in a byte each. Each is counted from 1, and is 0 or 255 if the box ends within the hidden rows.
uint findHidden(Box box) {
  vec2 low = box.low.xz - gridEye.xz;
  vec2 high = box.high.xz - gridEye.xz;
  float nearest = length(clamp(vec2(0.0), low, high));
  if (gridEye.w == 0.0 || nearest < float(FIRST_LAYER_METRES)) return 0u;
  vec4 corners = vec4(columnAt(low), columnAt(high), columnAt(vec2(low.x, high.y)), columnAt(vec2(high.x, low.y)));
  int left = int(max(floor(min(min(corners.x, corners.y), min(corners.z, corners.w))), 0.0));
  int right = int(min(ceil(max(max(corners.x, corners.y), max(corners.z, corners.w))), gridEye.w));
  if (left >= right) return 0u;

  float furthest = length(max(-low, high));
  int layer = min(int(float(LAYERS_PER_DOUBLING) * log2(nearest / float(FIRST_LAYER_METRES))), GRID_LAYERS - 1);
  float below = box.low.y - gridEye.y;
  float above = box.high.y - gridEye.y;
  int lowest = int(floor(below / ((below < 0.0 ? nearest : furthest) * ROW_SLOPE) + MIDDLE_ROW));
  int highest = int(ceil(above / ((above > 0.0 ? nearest : furthest) * ROW_SLOPE) + MIDDLE_ROW));
  int from = 0;
  int to = 0;
  int start = max(lowest, 0);
  for (int row = start; row <= highest && row < GRID_ROWS; row++) {
    float shown = 0.0;
    float clearest = 0.0;
    for (int column = left; column < right; column++) {
      float cell = gridCells[(layer * GRID_ROWS + row) * int(gridEye.w) + column];
      shown += cell;
      clearest = max(clearest, cell);
    }
    if (shown > gridView.y * float(right - left) || clearest * clearest > gridView.y) start = row + 1;
    else if (row - start > to - from) {
      from = start;
      to = row;
    }
  }
  if (5 * (to - from) <= highest - lowest) return 0u;
  return uint((from == lowest ? 0 : from + 1) + 256 * (to == highest ? 255 : to + 1));
}

vec2 hiddenSlopes(uint hidden) {
  vec2 rows = vec2(float(hidden & 255u), float(hidden >> 8u));
  vec2 slopes = (rows - 1.0 - MIDDLE_ROW) * ROW_SLOPE;
  return vec2(rows.x == 0.0 ? -STEEPEST : slopes.x, rows.y == 255.0 ? STEEPEST : slopes.y);
}
