uniform vec3 toSun;
uniform vec3 sun;
uniform vec3 zenith;
uniform vec3 horizon;
varying vec3 vDirection;

void main() {
  vec3 direction = normalize(vDirection);
  float up = max(direction.y, 0.0);
  float nearSun = max(dot(direction, toSun), 0.0);
  vec3 color = mix(horizon, zenith, 1.0 - exp(-4.5 * up));
  // The glow ends at the horizon, where the sky has to equal the fog.
  float glow = 0.22 * pow(nearSun, 14.0) + 0.45 * pow(nearSun, 220.0) + 3.0 * smoothstep(0.9995, 0.9998, nearSun);
  gl_FragColor = vec4(color + sun * glow * smoothstep(0.0, 0.07, up), 1.0);
  // Three does not tone-map fog, so neither is the sky.
  #include <colorspace_fragment>
}
