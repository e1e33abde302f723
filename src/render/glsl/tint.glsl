uniform vec3 tintColors[16];
// The index of the gradient's last colour.
uniform float tintLast;

vec3 tintAt(float tone) {
  if (tintLast == 0.0) return tintColors[0];
  float place = tone * tintLast;
  int first = int(min(place, tintLast - 1.0));
  return mix(tintColors[first], tintColors[first + 1], place - float(first));
}
