// Water is blended over its bed, which the ground has drawn. What it adds is the light that it reflects and scatters.

uniform mediump sampler2DArray depthMaps;
// The colour of the scene's background or fog, and 1 if it has one.
uniform vec4 backgroundSky;
uniform sampler2D mirrorMap;
uniform mat4 mirrorMatrix;
// The level at which the scene has been mirrored, 1 if it has, and the direction of the mirror's rows.
uniform vec3 mirrorPlane;

varying vec3 vWaterPoint;
varying vec4 vWaterPlace;
varying vec2 vWaterFlow;
varying vec4 vWaterColor;
varying vec3 vWaterStyle;

// Water reflects 2% of the light that falls straight on it. A little more reads better on a screen.
const float REFLECTANCE = 0.03;
// The variance of the slopes of the smoothest water, which gives the sun its size.
const float GLASS = 0.0002;
// A colour between those of wet soil and of grass.
const vec3 BED_COLOR = vec3(0.09, 0.09, 0.035);

float waterDepth;
Ripples ripples;
// These are in view space.
vec3 waterNormal;
vec3 waterUp;

float fresnel(float facing) {
  return mix(REFLECTANCE, 1.0, pow4(1.0 - facing) * (1.0 - facing));
}

// Returns the light of the sun, or of a lamp, that the ripples send to the eye, as a share of its irradiance.
float glint(vec3 toLight, vec3 toEye) {
  vec3 halfway = normalize(toLight + toEye);
  float facing = max(dot(waterNormal, halfway), 1e-3);
  float spread = 2.0 * (GLASS + ripples.variance);
  // The slopes of water are close to a normal distribution, which gives crisper glints than GGX does.
  float density = exp((1.0 - 1.0 / (facing * facing)) / spread) / (PI * spread * pow4(facing));
  float isLit = smoothstep(0.0, 0.03, dot(waterUp, toLight));
  return isLit * min(density * fresnel(max(dot(halfway, toEye), 0.0)) / (4.0 * max(dot(waterNormal, toEye), 0.1)), 8.0);
}

void addWaterLight(IncidentLight light, vec3 toEye, inout ReflectedLight sum) {
  vec3 color = light.color * shareOfLight(light.direction);
  // Ripples focus the light under them, which shows them from above, where little is reflected.
  sum.directDiffuse += color * max(dot(mix(waterUp, waterNormal, 4.0), light.direction), 0.0) * RECIPROCAL_PI;
  sum.directSpecular += color * glint(light.direction, toEye);
}

#undef RE_Direct
#define RE_Direct(light, point, normal, toEye, coat, material, sum) addWaterLight(light, toEye, sum)

void findWater() {
  mat2 pixel = mat2(dFdx(vWaterPoint.xz), dFdy(vWaterPoint.xz));
  float stored = textureLod(depthMaps, vec3((vWaterPlace.xy * 128.0 + 0.5) / 129.0, vWaterPlace.z), 0.0).r;
  stored = vWaterPlace.z < -0.5 ? 1.0 : stored * (255.0 / 127.0) - 1.0;
  if (stored < 0.002) discard;
  waterDepth = vWaterPlace.w * stored / max(1.0 - stored, 1e-5);
  ripples = ripplesAt(vWaterPoint.xz, pixel, vWaterFlow, vWaterStyle.x, vWaterStyle.z);
  waterNormal = normalize(normalMatrix * vec3(-ripples.slope.x, 1.0, -ripples.slope.y));
  waterUp = normalize(normalMatrix[1]);
  setShade(cloudAt(vWaterPoint.xz), 0.0);
  #if defined(USE_LOGARITHMIC_DEPTH_BUFFER) || defined(USE_LOGDEPTHBUF)
    gl_FragDepth = min(gl_FragDepth, 0.999999);
  #endif
}

// `ray` is in the ground's space. `ambient` is the light that white, level ground would give off without the sun.
vec3 skyReflection(vec3 ray, vec3 ambient) {
  vec3 viewRay = normalize(normalMatrix * ray);
  float roughness = min(2.0 * sqrt(ripples.variance), 0.3);
  #if defined(USE_ENVMAP)
    return getIBLRadiance(viewRay, viewRay, roughness);
  #elif defined(DAYLIGHT)
    return daylightReflection(viewRay * mat3(viewMatrix), roughness);
  #else
    // A scene with no sky of its own gets one from its lights, which is paler at the horizon.
    vec3 guessed = ambient * mix(vec3(1.5, 1.7, 1.9), vec3(0.6, 1.0, 1.7), sqrt(ray.y));
    return mix(guessed, backgroundSky.rgb * (1.0 - 0.3 * sqrt(ray.y)), backgroundSky.w);
  #endif
}

vec3 waterReflection(vec3 ray, vec3 ambient) {
  // The land's outline is sharp, and steep ripples would break it into specks, so it follows them less than the sky does.
  vec3 level = normalize(vWaterPoint * eyePosition.w - eyePosition.xyz) * vec3(1.0, -1.0, 1.0);
  vec4 land = landReflection(vWaterPoint, mix(level, ray, 1.0 / (1.3 + 6.0 * distance(level, ray))), ambient);
  // Rough water gathers light from a wide band of directions, most of which are sky.
  vec3 color = mix(skyReflection(ray, ambient), land.rgb, land.a / (1.0 + 150.0 * ripples.variance + 40.0 * dot(ripples.slope, ripples.slope)));
  // A river shares the mirror of its lake as it comes down to that level.
  float mirrored = mirrorPlane.y * (1.0 - smoothstep(0.05, 0.6, abs(vWaterPoint.y - mirrorPlane.x)));
  if (mirrored > 0.0) {
    vec4 place = mirrorMatrix * vec4(vWaterPoint.x, -vWaterPoint.z, 0.0, 1.0);
    vec2 across = normalize(ray.xz + 1e-6);
    vec2 shift = vec2(0.25 * dot(ripples.slope, vec2(-across.y, across.x)), -0.8 * mirrorPlane.z * dot(ripples.slope, across));
    vec4 scene = textureLod(mirrorMap, place.xy / place.w + shift * min(waterDepth, 1.0), 0.0);
    color = mix(color, scene.rgb, mirrored * min(scene.a, 1.0));
  }
  return color;
}

// Returns 0..1: how much foam lies here, at the shore or in rapids.
float foamShare() {
  float sea = vWaterStyle.z;
  float reach = mix(0.07, 0.55, sea) * (0.5 + ripples.patches);
  float shallow = max(1.0 - waterDepth / reach, 0.0);
  // Bands of foam run toward the shore.
  float lapping = 0.5 + 0.5 * sway(1.25, 1.6 * (1.0 - shallow) + 2.0 * ripples.patches);
  float shore = sqrt(shallow) * mix(0.45, 1.0, lapping) * mix(0.35, 0.8, sea) * min(0.4 + 1.2 * windFlow.z, 1.3);
  float rapids = smoothstep(1.2, 4.5, length(vWaterFlow)) * (0.25 + 0.8 * ripples.patches);
  float amount = vWaterStyle.y * max(shore, rapids);
  return smoothstep(0.72, 1.1, ripples.froth + 0.75 * amount) * min(4.0 * amount, 0.9);
}

// On a canvas, WebGLRenderer blends colours that are tone-mapped and encoded, in which bright foam and sky count for less.
// This gives the same picture where light is blended as it is: under an effect composer, and on WebGPURenderer. It is
// exact over a `bed` of the given light, for the curve x / (x + 0.2), which is close to the common tone mappings.
void blendAsEncoded(inout vec3 color, inout float alpha, vec3 bed) {
  vec3 own = alpha * (bed + 0.2);
  vec3 share = own / (own + (1.0 - alpha) * (color + 0.2));
  alpha = share.g;
  color = max(mix(bed, color, share) - (1.0 - alpha) * bed, 0.0) / max(alpha, 1e-4);
}

void shadeWater(ReflectedLight light, out vec3 color, out float alpha) {
  vec3 toEye = normalize(eyePosition.xyz - vWaterPoint * eyePosition.w);
  vec3 normal = normalize(vec3(-ripples.slope.x, 1.0, -ripples.slope.y));
  vec3 daylit = light.directDiffuse + light.indirectDiffuse;

  // At a low angle the eye sees mostly the near sides of the ripples, which reflect less, and from higher in the sky.
  float tilt = sqrt(ripples.variance);
  tilt *= tilt / (tilt + abs(toEye.y) + 1e-4);
  normal = normalize(normal + 1.2 * tilt * vec3(toEye.x, 0.0, toEye.z));
  vec3 ray = reflect(-toEye, normal);
  ray.y = abs(ray.y);
  float reflected = fresnel(clamp(dot(normal, toEye), 0.0, 1.0));

  // Light bends toward the vertical as it enters, so its way to the bed and back is never much longer than the depth.
  float way = waterDepth * (0.5 + 0.5 * inversesqrt(0.435 + 0.565 * toEye.y * toEye.y)) / vWaterColor.w;
  float hidden = 1.0 - exp(-3.0 * way);
  // Shallow water is lit from below by its bed, and has lost less of its green.
  vec3 scattered = vWaterColor.rgb * mix(vec3(1.0), vec3(3.5, 2.6, 1.3), exp(-1.1 * way)) * (0.75 + 0.5 * ripples.patches);
  vec3 glints = light.directSpecular;
  if (toEye.y < 0.0) {
    // From below, the surface lets the sky through overhead, and mirrors the deep further out.
    hidden = 1.0 - 0.8 * smoothstep(0.55, 0.75, -dot(normal, toEye));
    reflected = 0.0;
    glints = vec3(0.0);
  }
  color = reflected * waterReflection(ray, light.indirectDiffuse) + (1.0 - reflected) * hidden * scattered * daylit + glints;
  // Tone mapping comes before blending, and would dim a glint on clear water, so a glint hides the bed.
  alpha = max(1.0 - (1.0 - reflected) * (1.0 - hidden), min(glints.g, 1.0));

  float foam = foamShare();
  alpha = mix(alpha, 1.0, foam);
  color = mix(color, 0.75 * daylit, foam) / alpha;
  alpha *= smoothstep(0.0, 0.035 * vWaterPlace.w, waterDepth);
  if (linearToOutputTexel(vec4(0.25)).r < 0.4) blendAsEncoded(color, alpha, BED_COLOR * daylit);
}
