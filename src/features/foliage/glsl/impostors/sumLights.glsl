// Sums up the scene's lights at one point, so that the fragment shader can apply them to any normal for little cost.

struct CrownLight {
  vec3 direct;
  // The mean direction to the lights, in view space.
  vec3 toLight;
  // What shines through leaves, and what any surface mirrors.
  vec3 through;
  vec3 sheen;
  // The light on a wall, and how much more there is on a roof.
  vec3 ambient;
  vec3 gradient;
  float weight;
};

// Leaves look shadows up this far toward the light from the crown's middle, in its radii. They then get the shadows of
// other things, and never the false ones of their own tree's coarse caster.
const float CROWN_EXIT = 1.0;

// The share of the light that a tree's own leaves let through to a point, which is `sunward` radii toward the light.
// It stands in for the tree's own shadow, and is the same inside and outside the shadow map.
float selfShade(float sunward) {
  #ifdef USE_SHADOWMAP
    return mix(1.0, clamp(0.5 + 0.5 * sunward, 0.1, 1.0), treeLight.w);
  #else
    return 1.0;
  #endif
}

#ifdef SUMS_LIGHTS
  CrownLight lightSum;
  float directShare;

  void addLight(IncidentLight light, vec3 toEye) {
    vec3 color = light.color * (directShare * shareOfLight(light.direction) * RECIPROCAL_PI);
    float along = dot(light.direction, toEye);
    float weight = dot(color, vec3(1.0)) + 1e-5;
    lightSum.direct += color;
    lightSum.toLight += weight * light.direction;
    lightSum.weight += weight;
    lightSum.through += color * 1.5 * treeLight.x * turfGlow(light.direction, toEye);
    // This is the mean of three's specular term over rough faces that point every way.
    float grazing = 1.0 - sqrt(max(0.5 + 0.5 * along, 0.0));
    lightSum.sheen += color * treeLight.z * (0.04 + 0.96 * pow4(grazing) * grazing) * (0.17 + 0.1 * along);
  }
  #undef RE_Direct
  #undef RE_Direct_RectArea
  #define RE_Direct(light, point, normal, toEye, coat, material, sum) addLight(light, toEye)

  // `point` is where shadows are looked up. `normal` is level, and faces the camera. `share` scales the direct light.
  CrownLight sumLights(vec3 point, vec4 mvPosition, vec3 normal, float facing, float share) {
    directShare = share;
    lightSum = CrownLight(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0), 1e-9);
    vec3 vViewPosition = -mvPosition.xyz;
    vec3 transformedNormal = normal;
    // This position is relative to the camera, as ShadowSpace.ts explains.
    vec4 worldPosition = vec4((modelViewMatrix * vec4(point, 1.0)).xyz * mat3(viewMatrix), 1.0);
    #include <shadowmap_vertex>
    #include <lights_fragment_begin>
    vec3 zenith = viewMatrix[1].xyz;
    vec3 gradient = environmentLight(zenith) - environmentLight(-zenith);
    #if NUM_HEMI_LIGHTS > 0
      for (int light = 0; light < NUM_HEMI_LIGHTS; light++) {
        HemisphereLight sky = hemisphereLights[light];
        gradient += getHemisphereLightIrradiance(sky, zenith) - getHemisphereLightIrradiance(sky, -zenith);
      }
    #endif
    vec3 environment = environmentLight(normal);
    lightSum.ambient = (irradiance + environment) * skyShare * RECIPROCAL_PI;
    lightSum.gradient = 0.5 * gradient * skyShare * RECIPROCAL_PI;
    lightSum.sheen += 0.03 * treeLight.z * environment * RECIPROCAL_PI;
    lightSum.toLight /= lightSum.weight;
    return lightSum;
  }

  // The direction in view space to the light that is most likely to cast shadows.
  vec3 toMainLight() {
    #if defined(USE_SHADOWMAP) && NUM_DIR_LIGHT_SHADOWS > 0
      return directionalLights[0].direction;
    #elif defined(HAS_SUN_LIGHTS) && defined(USE_SHADOWMAP)
      #if NUM_SUN_LIGHT_SHADOWS > 0
        return sunLights[0].direction;
      #endif
    #endif
    return viewMatrix[1].xyz;
  }
#else
  // Baked light and no light are the same for every normal.
  CrownLight sumLights(vec3 point, vec4 mvPosition, vec3 normal, float facing, float share) {
    vec3 light;
    vec3 sheen;
    lightVertex(point, mvPosition, normal, Leaf(vec3(0.0), vec3(0.0), 0.0, 0.0, facing), light, sheen);
    return CrownLight(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0), light, vec3(0.0), 1.0);
  }

  vec3 toMainLight() {
    return viewMatrix[1].xyz;
  }
#endif
