// Reads the record that bladeRecord.ts describes. One instance is a chunk: two runs of blades, each from one block.

attribute vec4 firstPlace;
attribute vec4 firstRun;
attribute vec4 secondPlace;
attribute vec4 secondRun;

uniform highp usampler2D bladePlaces;
uniform highp usampler2D bladeStances;
uniform highp usampler2D bladeExtras;

// The run that a vertex belongs to.
struct Run {
  // The block's corner and its side.
  vec4 place;
  // The blade's index in the pool.
  int blade;
  int layer;
  // The block's span of heights, and the tile's limit.
  float span;
  float limit;
  // Whether the blade lies past the end of both runs.
  bool isUnused;
};

// `position.x` is the blade's index in the chunk. In a run's attribute, x is what to add to that for its index in the
// pool, and y is where the run ends in the chunk, plus 256 times its layer.
Run readRun() {
  bool isFirst = int(position.x) < (int(firstRun.y) & 255);
  vec4 run = isFirst ? firstRun : secondRun;
  bool isUnused = int(position.x) >= (int(run.y) & 255);
  return Run(isFirst ? firstPlace : secondPlace, int(run.x + position.x), int(run.y) >> 8, run.z, run.w, isUnused);
}

struct Blade {
  vec3 root;
  vec3 ground;
  vec3 up;
  // The way it leans, across `up`.
  vec3 forward;
  vec4 random;
  float order;
  float height;
  // Its height, as a share of the usual one.
  float stature;
  float width;
  float room;
  float tone;
  float bend;
  float phase;
  float frequency;
  float shade;
  float facingSun;
  float variant;
  // The painted colour, with its weight in alpha.
  vec4 paint;
  // A brush or a feathered edge may have thinned the grass around it.
  bool mayBeSparse;
};

float bits(uint word, int first, int count) {
  return float(int(word >> first) & ((1 << count) - 1));
}

Blade readBlade(Run run, Grass grass) {
  ivec2 texel = ivec2(run.blade & 1023, run.blade >> 10);
  uvec2 words = texelFetch(bladePlaces, texel, 0).xy;
  uint stance = texelFetch(bladeStances, texel, 0).x;
  uint own = words.y;

  Blade blade;
  vec2 place = (vec2(bits(words.x, 0, 11), bits(words.x, 11, 11)) + 0.5) * (run.place.w / 2048.0);
  blade.root = run.place.xyz + vec3(place.x, bits(stance, 0, 12) * (run.span / 4095.0), place.y);
  float order = (bits(words.x, 22, 10) + 0.5) / 1024.0;
  blade.order = order * order * run.limit;

  vec2 folded = vec2(bits(stance, 12, 7), bits(stance, 19, 7)) / 63.0 - 1.0;
  float level = 1.0 - abs(folded.x) - abs(folded.y);
  folded -= (step(0.0, folded) * 2.0 - 1.0) * max(-level, 0.0);
  blade.ground = normalize(vec3(folded.x, level, folded.y));
  blade.room = exp2(bits(stance, 26, 3) - 7.0);

  uint hash = own * 0x9e3779b1u;
  hash = (hash ^ (hash >> 15)) * 0x85ebca6bu;
  hash ^= hash >> 13;
  blade.random = vec4(bits(hash, 0, 8), bits(hash, 8, 8), bits(hash, 16, 8), bits(hash, 24, 8)) / 255.0;

  float yaw = bits(own, 0, 6) * (6.2831853 / 64.0);
  blade.forward = vec3(sin(yaw), 0.0, cos(yaw));
  blade.up = vec3(0.0, 1.0, 0.0);
  #ifdef TILTED
    float tilt = grass.tilts.x + grass.tilts.y * bits(stance, 29, 3) / 7.0;
    blade.up = normalize(mix(blade.up, blade.ground, tilt) + 1e-3 * blade.forward);
    vec3 hinge = cross(vec3(0.0, 1.0, 0.0), blade.up);
    blade.forward = blade.forward * blade.up.y + cross(hinge, blade.forward) + hinge * dot(hinge, blade.forward) / (1.0001 + blade.up.y);
  #endif

  blade.height = grass.sizes.y * pow2(bits(own, 6, 6) / 63.0);
  blade.stature = blade.height / grass.sizes.x;
  blade.width = grass.sizes.z + grass.sizes.w * bits(own, 12, 4) / 15.0;
  blade.tone = bits(own, 16, 6) / 63.0;
  blade.bend = grass.sways.x + grass.sways.y * bits(own, 22, 4) / 15.0;
  blade.phase = bits(own, 26, 3) / 8.0;
  blade.frequency = grass.sways.z + grass.sways.w * bits(own, 29, 3) / 7.0;

  #ifdef EXTRAS
    uint extras = texelFetch(bladeExtras, texel, 0).x;
  #else
    uint extras = 0u;
  #endif
  blade.shade = bits(extras, 0, 4) / 15.0;
  blade.facingSun = bits(extras, 4, 5) / 31.0;
  blade.variant = bits(extras, 9, 6);
  vec3 paint = vec3(bits(extras, 15, 4) / 15.0, bits(extras, 19, 5) / 31.0, bits(extras, 24, 4) / 15.0);
  blade.paint = vec4(paint * paint, bits(extras, 28, 4) / 15.0);
  blade.mayBeSparse = (extras >> 15) != 0u;
  return blade;
}
