uniform vec3 toSun;
uniform vec3 sun;
uniform vec3 zenith;
uniform vec3 horizon;
uniform vec3 cloudLight;
uniform vec3 cloudShade;
uniform float cloudiness;
uniform float seconds;
varying vec3 vDirection;

float noise(vec2 point) {
  uvec2 cell = uvec2(ivec2(floor(point)) + 4096);
  uvec4 hash = (cell.x + uvec4(0, 1, 0, 1)) * 0x9e3779b1u ^ (cell.y + uvec4(0, 0, 1, 1)) * 0x85ebca6bu;
  vec4 corners = vec4((hash ^ hash >> 15) * 0x2c1b3c6du >> 16) / 65535.0;
  vec2 along = smoothstep(0.0, 1.0, fract(point));
  return mix(mix(corners.x, corners.y, along.x), mix(corners.z, corners.w, along.x), along.y);
}

float billows(vec2 point, int octaves) {
  float sum = 0.0;
  for (float weight = 0.5; octaves > 0; octaves--, weight *= 0.52) {
    sum += weight * (noise(point) - 0.5);
    point = mat2(1.7, 1.3, -1.3, 1.7) * point;
  }
  return sum;
}

void main() {
  vec3 direction = normalize(vDirection);
  // Mirrored, so that what floats has clouds below it.
  float up = abs(direction.y);
  float nearSun = max(dot(direction, toSun), 0.0);
  // The glow and the clouds end at the horizon, where the sky has to equal the fog.
  float clear = smoothstep(0.0, 0.06, direction.y);
  // Blended as their roots, since an even mix of orange and blue light is grey.
  vec3 color = mix(sqrt(horizon), sqrt(zenith), 1.0 - exp(-(4.6 - 2.2 * pow(nearSun, 4.0)) * up));
  float glow = 0.25 * pow(nearSun, 18.0) + 0.5 * pow(nearSun, 260.0) + 1.2 * pow(nearSun, 4000.0);
  color = color * color + sun * clear * (glow + 4.0 * smoothstep(0.9998, 0.9999, nearSun));

  vec2 place = direction.xz / (up + 0.16) * 1.5 + vec2(7.0 - 0.006 * seconds, 3.0 * sign(direction.y));
  float depth = billows(place, 6) + 0.5 * cloudiness - 0.27;
  // A cloud is lit where there is less of it toward the sun and toward the zenith.
  float lit = 0.75 + 4.0 * (billows(place, 3) - billows(place + 0.12 * toSun.xz - 0.2 * direction.xz, 3)) - 1.6 * depth;
  vec3 cloud = mix(cloudShade, cloudLight, smoothstep(0.0, 1.0, lit)) + sun * glow * lit * 0.8;
  gl_FragColor = vec4(mix(color, cloud, smoothstep(0.0, 0.13, depth) * smoothstep(0.01, 0.16, up)), 1.0);
  // Three does not tone-map fog, so neither is the sky.
  #include <colorspace_fragment>
}
