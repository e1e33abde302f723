#include <fog_pars_vertex>
#include <logdepthbuf_pars_vertex>
#include <clipping_planes_pars_vertex>

#ifdef PULLED
  // Four texels for each vertex: position, normal and u, colour and v, and the bend weights.
  uniform sampler2D shapeMap;
#else
  attribute vec4 bendWeight;
#endif
uniform mat3 leafMapTransform;

varying vec4 vLeafColor;
varying vec2 vLeafUv;
flat varying float vLeafFade;

void main() {
  #ifdef PULLED
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    if (position.x >= plantShape.y) return;
    int vertex = int(plantShape.x + position.x);
    ivec2 texel = ivec2((vertex & 255) * 4, vertex >> 8);
    vec3 place = texelFetch(shapeMap, texel, 0).xyz;
    vec4 facing = texelFetch(shapeMap, texel + ivec2(1, 0), 0);
    vec4 paint = texelFetch(shapeMap, texel + ivec2(2, 0), 0);
    vec4 weight = texelFetch(shapeMap, texel + ivec2(3, 0), 0);
  #else
    vec3 place = position;
    vec4 weight = bendWeight;
    vec4 facing = vec4(normal, uv.x);
    vec4 paint = vec4(1.0, 1.0, 1.0, uv.y);
    #if defined(USE_COLOR) || defined(USE_COLOR_ALPHA)
      paint.rgb = color.rgb;
    #endif
  #endif

  #ifdef SEASON
    place = seasonVertex(place, facing.xyz, weight, instanceMatrix, plantStance.w);
  #endif
  vec3 root = instanceMatrix[3].xyz;
  vec3 point = root + bendPlant(place, weight);
  vec4 mvPosition = modelViewMatrix * vec4(point, 1.0);
  gl_Position = projectionMatrix * mvPosition;
  #include <logdepthbuf_vertex>
  #include <clipping_planes_vertex>
  #ifdef SUMS_LIGHTS
    // Leaves that nearer trees hide go far behind the far plane, which clips their triangles and moves no other corner.
    float height = (point.y - root.y) / plantStance.w;
    bool isHidden = plantShape.z < 0.0 && height > floor(-plantShape.z) / 64.0 && height < fract(-plantShape.z);
    if (isHidden && leafShare(weight) > 0.0) gl_Position.z = 1e4 * abs(gl_Position.w);
  #endif
  vLeafUv = (leafMapTransform * vec3(facing.w, paint.w, 1.0)).xy;
  vLeafColor = vec4(1.0);
  vLeafFade = plantShape.w;

  #ifndef SHADOW_PASS
    setShade(cloudAt(root.xz), plantTint.a);
    vec4 tint = tintOf(weight, point);
    skyShare *= tint.a;
    addShade(canopyShadeAt(root, plantStance.w));
    vec3 viewNormal = normalize(normalMatrix * (mat3(instanceMatrix) * facing.xyz));
    vec3 light;
    vec3 sheen;
    // Shadows are looked up from a little above, or a leaf would shadow itself.
    vec3 lit = point + vec3(0.0, min(0.08 * plantStance.w, 0.5), 0.0);
    lightVertex(lit, mvPosition, viewNormal, Leaf(vec3(0.0), vec3(0.0), 1.5 * plantTranslucency * leafShare(weight), 0.0, plantShape.z), light, sheen);
    vLeafColor.rgb = light * paint.rgb * tint.rgb;
    #ifdef SEASON
      vSeasonLight.rgb = light;
    #endif
    #ifdef BLEND
      vLeafColor.a = blendFade(root, plantShape.w);
    #endif
    #include <fog_vertex>
  #endif
}
