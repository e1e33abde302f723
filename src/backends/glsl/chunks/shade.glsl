// Clouds and static shadows dim the sun, but not the scene's other lights.

// `<Daylight>` grades the colours of whatever defines this.
#define IS_LANDSCAPE

// The direction to the sun, in world space.
uniform vec3 sunDirection;

// How much of the sun reaches the point that is being lit, and how much of the sky.
float sunShare = 1.0;
float skyShare = 1.0;

void setShade(float cloud, float shade) {
  sunShare = (1.0 - cloud) * (1.0 - shade);
  skyShare = 1.0 - 0.25 * cloud;
}

// Hides further shares of the sun and of the sky.
void addShade(vec2 hidden) {
  sunShare *= 1.0 - hidden.x;
  skyShare *= 1.0 - hidden.y;
}

float shareOfLight(vec3 toLight) {
  #ifdef HIDDEN_SUN
    return dot(toLight, mat3(viewMatrix) * sunDirection) > 0.9995 ? sunShare : 1.0;
  #else
    return 1.0;
  #endif
}
