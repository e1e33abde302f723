uniform sampler2D trampleMap;
// The map's corner, and its repeats per metre.
uniform vec3 tramplePlace;

vec2 trampleAt(vec2 point) {
  vec4 pressed = textureLod(trampleMap, (point - tramplePlace.xy) * tramplePlace.z, 0.0);
  vec2 way = pressed.xy - pressed.zw;
  return way * (min(length(pressed), 1.0) / (length(way) + 0.02));
}
