varying vec2 vPlace;
varying vec4 vEnds;
varying vec3 vPress;

// One channel for each of +X, +Z, −X and −Z, so that overlapping steps can be combined by their maximum.
void main() {
  vec2 run = (vEnds.zw - vEnds.xy) / vPress.z;
  vec2 place = (vPlace - vEnds.xy) / vPress.z;
  // A step of no length, as when an object lands, presses as its end does.
  float along = clamp((dot(place, run) + 1e-9) / (dot(run, run) + 1e-9), 0.0, 1.0);
  vec2 away = place - run * along;
  // The map's rim stays clear, since what lies outside it reads the rim.
  vec2 inside = 1.0 - smoothstep(0.45, 0.495, abs(vPlace - 0.5));
  float press = mix(vPress.x, vPress.y, along) * (1.0 - smoothstep(0.6, 1.45, length(away))) * inside.x * inside.y;
  vec2 way = normalize(away + 0.3 * run / (length(run) + 1e-4) + 1e-5) * press;
  gl_FragColor = max(vec4(way, -way), 0.0);
}
