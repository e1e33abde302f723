// Reads the record that bladeRecord.ts describes. One instance is a chunk: a run of blades from one block.

// The block's corner and its side.
attribute vec4 chunkPlace;
// The first blade, the number of blades, the block's span of heights, and the tile's limit.
attribute vec4 chunkRun;

uniform highp usampler2D bladePlaces;
uniform highp usampler2D bladeStances;
// Each range is its lowest value and its extent.
uniform vec4 heightAndWidthRanges;
uniform vec4 bendAndFrequencyRanges;
uniform vec2 tiltRange;

struct Blade {
  vec3 root;
  vec3 ground;
  vec3 up;
  // The way it leans, across `up`.
  vec3 forward;
  vec4 random;
  float order;
  float height;
  float width;
  float room;
  float tone;
  float bend;
  float phase;
  float frequency;
};

float bits(uint word, int first, int count) {
  return float(int(word >> first) & ((1 << count) - 1));
}

Blade readBlade(int index) {
  ivec2 texel = ivec2(index & 1023, index >> 10);
  uvec2 words = texelFetch(bladePlaces, texel, 0).xy;
  uint stance = texelFetch(bladeStances, texel, 0).x;
  uint own = words.y;

  Blade blade;
  vec2 place = (vec2(bits(words.x, 0, 11), bits(words.x, 11, 11)) + 0.5) * (chunkPlace.w / 2048.0);
  blade.root = chunkPlace.xyz + vec3(place.x, bits(stance, 0, 12) * (chunkRun.z / 4095.0), place.y);
  float order = (bits(words.x, 22, 10) + 0.5) / 1024.0;
  blade.order = order * order * chunkRun.w;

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
  if (tiltRange.x + tiltRange.y > 0.0) {
    float tilt = tiltRange.x + tiltRange.y * bits(stance, 29, 3) / 7.0;
    blade.up = normalize(mix(blade.up, blade.ground, tilt) + 1e-3 * blade.forward);
    vec3 hinge = cross(vec3(0.0, 1.0, 0.0), blade.up);
    blade.forward = blade.forward * blade.up.y + cross(hinge, blade.forward) + hinge * dot(hinge, blade.forward) / (1.0001 + blade.up.y);
  }

  blade.height = heightAndWidthRanges.x + heightAndWidthRanges.y * bits(own, 6, 6) / 63.0;
  blade.width = heightAndWidthRanges.z + heightAndWidthRanges.w * bits(own, 12, 4) / 15.0;
  blade.tone = bits(own, 16, 6) / 63.0;
  blade.bend = bendAndFrequencyRanges.x + bendAndFrequencyRanges.y * bits(own, 22, 4) / 15.0;
  blade.phase = bits(own, 26, 3) / 8.0;
  blade.frequency = bendAndFrequencyRanges.z + bendAndFrequencyRanges.w * bits(own, 29, 3) / 7.0;
  return blade;
}
