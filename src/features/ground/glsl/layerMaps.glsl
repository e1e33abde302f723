// Reads the presets and the user's maps without repeats or stretch, and blends them by height.
// A material has a colour slice (colour, height) and a detail slice (the normal's x and y, roughness, occlusion).
// `map` is the colour slice or −1, the repeats per metre, and the anchor's x and z in repeats.
// `style` is the detail slice or −1, how much its height counts, the strength of its enlarged copies, and 1 if regular.

#ifdef HAS_SURFACE

uniform mediump sampler2DArray layerMaps[MAP_COUNT];
// The default rock, as a layer's colour, map and style.
uniform vec4 rockLayer[3];

// These must match LayerTextures.ts and packRelief.ts.
const float ANCHOR_REPEATS = 4096.0;
const float COLOR_RANGE = 3.0;
const float ENLARGEMENT = 8.0;
// Two copies of an image are blended over this share of a repeat, on each side of their border.
const float SEAM_WIDTH = 0.11;
// Mipmaps are read a little sharper than usual, since ground is mostly seen at a slant.
const float SHARPENING = 0.7;

// A slice is 256 times its array's index, plus its own.
vec4 readSlice(float slice, vec2 uv, vec2 dx, vec2 dy, vec4 absent) {
  int array = int(slice) >> 8;
  vec3 place = vec3(uv, float(int(slice) & 255));
  #pragma unroll_loop_start
  for (int i = 0; i < 5; i++) {
    #if UNROLLED_LOOP_INDEX < MAP_COUNT
      if (array == UNROLLED_LOOP_INDEX) absent = textureGrad(layerMaps[i], place, SHARPENING * dx, SHARPENING * dy);
    #endif
  }
  #pragma unroll_loop_end
  return absent;
}

// The map is mirrored beyond its edges, and `map.zw` count pairs of it.
vec3 grassColorMap(vec4 map) {
  vec2 uv = abs(fract(spot.position.xz * map.y + map.zw + vec2(0.75, 0.25)) * 2.0 - 1.0);
  return readSlice(map.x, clamp(uv, 1e-3, 0.999), spot.dx.xz * map.y * 2.0, spot.dy.xz * map.y * 2.0, vec4(1.0)).rgb;
}

// The directions in which an image's u and v run.
struct Projection {
  vec3 across;
  vec3 upward;
};

// The two projections that fit the ground best, and how much better the first is: 0 if equal, and 1 if it needs no help.
Projection bestProjection;
Projection nextProjection;
float projectionLead;

Projection fromAbove() {
  return Projection(vec3(1.0, 0.0, 0.0), vec3(0.0, 0.0, -1.0));
}

// `heading` counts eighths of a turn. Diagonals are rounded to 0.75, so that the anchor still wraps by whole repeats.
Projection fromSide(float heading) {
  vec2 across = round(4.0 * vec2(cos(heading * PI / 4.0), -sin(heading * PI / 4.0))) / 4.0;
  return Projection(vec3(across.x, 0.0, across.y), vec3(0.0, 1.0, 0.0));
}

void findProjections() {
  float heading = atan(spot.normal.x, spot.normal.z + 1e-6) * 4.0 / PI;
  float turn = heading - round(heading);
  float sideLead = (0.5 - abs(turn)) / 0.14;
  float levelLead = (abs(spot.normal.y) - 0.72) / 0.035;
  Projection side = fromSide(round(heading));
  bestProjection = side;
  nextProjection = fromAbove();
  projectionLead = abs(levelLead);
  if (levelLead > 0.0) {
    bestProjection = fromAbove();
    nextProjection = side;
  } else if (sideLead < projectionLead) {
    nextProjection = fromSide(round(heading) + sign(turn));
    projectionLead = sideLead;
  }
}

vec2 projected(vec3 vector, Projection projection) {
  return vec2(dot(vector, projection.across), dot(vector, projection.upward));
}

// The ground is cut into cells of one repeat, with wavy borders. This returns a point's place among them.
vec2 amongCells(vec2 uv) {
  return uv + 0.5 * abs(fract(uv.yx * 0.75) - 0.5);
}

// Each cell shows a copy of the image with a shift of its own, so that no repeats line up.
vec2 shiftOf(vec2 cell, float period) {
  uvec2 wrapped = uvec2(ivec2(cell) & (int(period) - 1));
  uint bits = (wrapped.x + 4099u * wrapped.y + 1u) * 0x9e3779b1u;
  bits = (bits ^ (bits >> 15)) * 0x735a2d97u;
  return vec2((bits >> 8) & 4095u, bits >> 20) / 4096.0;
}

struct LayerTexel {
  // The colour and the height.
  vec4 tone;
  // What to add to the land's normal.
  vec3 bump;
  // The roughness and the occlusion.
  vec2 finish;
};

// Reads a material at `scale` times its repeats per metre. It reads one copy, and a second only near the border of a
// cell or of a projection. There the higher of the two shows, so that stones stay whole.
LayerTexel readMaterial(vec4 map, vec4 style, float scale) {
  vec3 place = (spot.position * map.y + vec3(map.z, 0.0, map.w)) * scale;
  bool isRegular = style.w > 0.0;
  Projection projection = bestProjection;
  if (isRegular) projection = fromAbove();
  vec2 uv = projected(place, projection);
  vec2 cell = round(amongCells(uv));
  vec2 inCell = amongCells(uv) - cell;
  vec2 leads = (0.5 - abs(inCell)) / SEAM_WIDTH;
  float lead = isRegular ? 1.0 : min(min(leads.x, leads.y), projectionLead);
  LayerTexel result = LayerTexel(vec4(0.0), vec3(0.0), vec2(0.0));
  for (int copy = 0; copy < (lead < 1.0 ? 2 : 1); copy++) {
    vec2 shifted = uv + (isRegular ? vec2(0.5) : shiftOf(cell, 0.25 * ANCHOR_REPEATS * scale));
    vec2 dx = projected(spot.dx, projection) * map.y * scale;
    vec2 dy = projected(spot.dy, projection) * map.y * scale;
    vec4 tone = readSlice(map.x, shifted, dx, dy, vec4(1.0, 1.0, 1.0, 0.5));
    vec4 detail = readSlice(style.x, shifted, dx, dy, vec4(0.5, 0.5, 1.0, 1.0));
    vec2 slope = 2.0 * detail.xy - 1.0;
    slope *= inversesqrt(max(1.0 - dot(slope, slope), 0.2));
    float share = copy == 0 ? 1.0 : smoothstep(-0.12, 0.12, clamp(tone.a - result.tone.a, -0.4, 0.4) - 0.52 * lead);
    result.tone = mix(result.tone, tone, share);
    result.bump = mix(result.bump, slope.x * projection.across + slope.y * projection.upward, share);
    result.finish = mix(result.finish, detail.zw, share);
    if (lead == projectionLead) {
      projection = nextProjection;
      uv = projected(place, projection);
      cell = round(amongCells(uv));
    } else {
      cell += sign(inCell) * (leads.x < leads.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0));
    }
  }
  return result;
}

// Returns a layer as it would be if it covered everything. A preset is read at two of three scales: its own or 64
// times that, whichever can be seen, and 8 times.
Surface texturedLayer(vec3 color, vec4 map, vec4 style) {
  Surface layer = Surface(color, spot.normal, 1.0, 1.0, 0.5, 0.0, 0.0, surface.shade);
  // This is 0 where a repeat is 32 pixels wide, and falls by 1 each time that doubles.
  float blur = log2(32.0 * map.y * sqrt(length(spot.dx) * length(spot.dy)) + 1e-9);
  float enlarged = style.z;
  float far = smoothstep(-3.5, -0.5, blur);
  float middle = enlarged * mix(0.3 * pow4(enlarged), 0.85, far);
  for (int octave = 0; octave < (middle > 0.03 ? 2 : 1); octave++) {
    float scale = octave == 1 ? 1.0 / ENLARGEMENT : 1.0;
    float weight = octave == 1 ? middle - 0.03 : 1.0;
    if (octave == 0 && enlarged > 0.0) {
      // Only rock can bear the largest scale in full. Leaves or pebbles would show as giants.
      weight = blur > 0.0 ? pow3(enlarged) * min(0.6 * blur, 1.0) : min(-blur, 1.0);
      if (blur > 0.0) scale = 1.0 / (ENLARGEMENT * ENLARGEMENT);
    }
    LayerTexel texel = readMaterial(map, style, scale);
    layer.color *= mix(vec3(1.0), texel.tone.rgb * (enlarged > 0.0 ? COLOR_RANGE : 1.0), weight);
    layer.height += (texel.tone.a - 0.5) * weight;
    layer.normal += (texel.bump - spot.normal * dot(texel.bump, spot.normal)) * weight;
    layer.occlusion *= mix(1.0, texel.finish.y, weight);
    if (octave == 0) layer.roughness = texel.finish.x;
  }
  if (enlarged > 0.0) {
    // Broad stains follow the grass's patches. They are faint on pale materials, which would otherwise look dirty.
    float stain = (0.5 * (spot.patches.x - 0.5) + 0.45 * (spot.patches.y - 0.5) + 0.4 * spot.regions.z + 0.3 * spot.coarse.x) * (1.0 - color.g);
    layer.color = min(layer.color * (1.0 + stain * vec3(1.15, 1.0, 0.8)), 1.0);
  }
  layer.normal = normalize(layer.normal);
  layer.relief = style.y * mix(1.0, 0.45 + 0.5 * enlarged, far);
  return layer;
}

// Returns the share of the pixel that a material gets. It first fills the low places of what lies beneath.
float shareByHeight(float cover, float height, float relief) {
  float lead = clamp(height - surface.height, -0.55, 0.55) + 0.61 * (2.0 * cover - 1.0);
  return mix(cover, smoothstep(-0.06, 0.06, lead), max(relief, surface.relief));
}

void blendLayer(vec3 color, vec4 map, vec4 style, float cover) {
  Surface layer = Surface(color * spot.grain, spot.normal, 1.0, 1.0, 0.5, 0.0, 0.0, 0.0);
  if (max(map.x, style.x) >= 0.0) layer = texturedLayer(color, map, style);
  // A soft edge is worn into bays about a metre long.
  cover = clamp(cover + 9.0 * style.y * (spot.coarse.y + 0.5 * spot.coarse.x) * cover * (1.0 - cover), 0.0, 1.0);
  float share = shareByHeight(cover, layer.height, layer.relief);
  layColor(layer.color, share);
  surface.normal = mix(surface.normal, layer.normal, share);
  surface.roughness = mix(surface.roughness, layer.roughness, share);
  surface.occlusion = mix(surface.occlusion, layer.occlusion, share);
  surface.height = mix(surface.height, layer.height, share);
  surface.relief = mix(surface.relief, layer.relief, share);
  surface.turf *= 1.0 - share;
}

// Thin grass grows in the low places of what lies beneath. Beyond the blades, rock also breaks through whole grass.
float turfByHeight(float cover, float rock) {
  float reach = sqrt(cover) * (1.0 - 0.42 * rock * smoothstep(40.0, 160.0, spot.apparent));
  float lead = 0.61 * (2.0 * reach - 1.0) - clamp(surface.height - 0.5 + 0.5 * spot.regions.z, -0.55, 0.55);
  return mix(cover, smoothstep(-0.06, 0.06, lead) * sqrt(cover), min(1.2 * surface.relief, 1.0));
}

// Grass hides the relief beneath it, and its tufts are the heights over which later layers are blended.
void coverRelief(float share, float tufts) {
  surface.occlusion = mix(surface.occlusion, 1.0, share);
  surface.height = mix(surface.height, 0.55 + tufts, share);
  surface.relief *= 1.0 - share;
}

#endif
