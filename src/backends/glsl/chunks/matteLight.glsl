// Removes the specular terms from a standard material. On soil and on masses of leaves they only add a grey haze.

#undef RE_IndirectSpecular
#undef RE_IndirectDiffuse
#undef RE_Direct
#define RE_IndirectDiffuse(irradiance, point, normal, toEye, coat, material, sum) sum.indirectDiffuse += AMBIENT(irradiance) * skyShare * BRDF_Lambert(material.diffuseColor)
#define RE_Direct(light, point, normal, toEye, coat, material, sum) sum.directDiffuse += light.color * shareOfLight(light.direction) * matteResponse(normal, light.direction, toEye) * BRDF_Lambert(material.diffuseColor)
