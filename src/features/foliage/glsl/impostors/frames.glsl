// Chooses among the directions from which a tree was pictured. The rings are those of frames.ts. Directions are in the
// space in which the tree fills a unit cylinder.

const float FRAME_COUNT = 20.0;
const float RING_STEP = 0.4712389;

struct Frame {
  float index;
  // The frame's axes, turned by the least angle that makes them face the eye.
  vec3 across;
  vec3 upward;
};

float framesInRing(float ring) {
  return ring < 1.5 ? 8.0 - ring : 10.0 - 3.0 * ring;
}

// `column` counts the ring's frames from +Z, and may be negative.
Frame frameAt(float ring, float column, vec3 toEye) {
  float count = framesInRing(ring);
  float elevation = ring > 2.5 ? PI_HALF : ring * RING_STEP;
  float azimuth = PI2 * column / count;
  vec3 across = vec3(cos(azimuth), 0.0, -sin(azimuth));
  vec3 facing = vec3(-across.z * cos(elevation), sin(elevation), across.x * cos(elevation));
  across -= (facing + toEye) * (dot(across, toEye) / (1.0 + dot(facing, toEye)));
  float first = ring < 1.5 ? 8.0 * ring : 7.0 + 4.0 * ring;
  return Frame(first + floor(mod(column + 0.5, count)), across, cross(toEye, across));
}

// Returns the direction's place among the rings, and its azimuth in turns.
vec2 placeAmongFrames(vec3 toEye) {
  return vec2(clamp(asin(clamp(toEye.y, -1.0, 1.0)) / RING_STEP, 0.0, 3.0), atan(toEye.x, toEye.z + 1e-6) / PI2);
}

Frame nearestFrame(vec2 place, vec3 toEye) {
  float ring = floor(place.x + 0.5);
  return frameAt(ring, floor(place.y * framesInRing(ring) + 0.5), toEye);
}

// Returns the frame across the nearest border. `nearness` is 1 on that border, and 0 in the middle of a frame.
Frame secondFrame(vec2 place, vec3 toEye, out float nearness) {
  float ring = floor(place.x + 0.5);
  float column = place.y * framesInRing(ring);
  vec2 offset = vec2(place.x - ring, ring > 2.5 ? 0.0 : column - floor(column + 0.5));
  nearness = 2.0 * max(abs(offset.x), abs(offset.y));
  place += abs(offset.x) > abs(offset.y) ? vec2(sign(offset.x), 0.0) : vec2(0.0, sign(offset.y) / framesInRing(ring));
  return nearestFrame(place, toEye);
}
