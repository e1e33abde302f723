// A step's two ends, in the map's 0..1.
attribute vec4 stampEnds;
// How hard it presses at each end, and its radius.
attribute vec3 stampPress;

varying vec2 vPlace;
varying vec4 vEnds;
varying vec3 vPress;

void main() {
  vec2 low = min(stampEnds.xy, stampEnds.zw) - 1.5 * stampPress.z;
  vec2 high = max(stampEnds.xy, stampEnds.zw) + 1.5 * stampPress.z;
  vPlace = mix(low, high, uv);
  vEnds = stampEnds;
  vPress = stampPress;
  gl_Position = vec4(vPlace * 2.0 - 1.0, 0.0, 1.0);
}
