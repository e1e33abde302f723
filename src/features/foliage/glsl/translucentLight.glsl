// The light's colour is already shadowed here, so nothing glows in shade.
void lightThroughLeaf(
  const in IncidentLight light, const in vec3 point, const in vec3 normal, const in vec3 toEye,
  const in vec3 coat, const in PhysicalMaterial material, inout ReflectedLight sum
) {
  IncidentLight shaded = light;
  shaded.color *= shareOfLight(light.direction);
  RE_Direct(shaded, point, normal, toEye, coat, material, sum);
  float behind = max(-dot(normal, light.direction), 0.0) * plantTranslucency * vPlantTint.a;
  sum.directDiffuse += shaded.color * (behind + shiningThrough(light.direction, toEye)) * BRDF_Lambert(material.diffuseColor);
}
#undef RE_Direct
#define RE_Direct lightThroughLeaf
