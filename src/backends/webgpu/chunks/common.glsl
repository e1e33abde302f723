// What Sward's shaders use of three's `common` chunk.

#define PI 3.141592653589793
#define PI2 6.283185307179586
#define RECIPROCAL_PI 0.3183098861837907
#define BRDF_Lambert(color) (RECIPROCAL_PI * (color))

float pow2(float value) {
  return value * value;
}

float pow3(float value) {
  return value * value * value;
}

float pow4(float value) {
  return pow2(pow2(value));
}

struct IncidentLight {
  vec3 color;
  vec3 direction;
};

struct RectAreaLight {
  vec3 color;
  vec3 position;
  vec3 halfWidth;
  vec3 halfHeight;
};

struct ReflectedLight {
  vec3 directDiffuse;
  vec3 directSpecular;
  vec3 indirectDiffuse;
  vec3 indirectSpecular;
};
