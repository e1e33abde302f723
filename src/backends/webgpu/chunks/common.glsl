// What Sward's shaders, and users' hooks, use of three's `common` chunk.

#define PI 3.141592653589793
#define PI2 6.283185307179586
#define PI_HALF 1.5707963267948966
#define RECIPROCAL_PI 0.3183098861837907
#define PI_HALF 1.5707963267948966
#define RECIPROCAL_PI2 0.15915494309189535
#define EPSILON 1e-6
#define texture2D texture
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

float max3(vec3 value) {
  return max(max(value.x, value.y), value.z);
}

float average(vec3 value) {
  return (value.x + value.y + value.z) / 3.0;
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
