#include <fog_pars_vertex>
#include <logdepthbuf_pars_vertex>
#include <clipping_planes_pars_vertex>

#ifdef PULLED
  // Three texels for each vertex: position and bend weight, normal and u, colour and v.
  uniform sampler2D shapeMap;
#else
  attribute float bendWeight;
#endif
uniform mat3 leafMapTransform;
uniform float plantTranslucency;

varying vec4 vLeafColor;
varying vec2 vLeafUv;

void main() {
  #ifdef PULLED
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    if (position.x >= plantShape.y) return;
    int vertex = int(plantShape.x + position.x);
    ivec2 texel = ivec2((vertex & 255) * 3, vertex >> 8);
    vec4 place = texelFetch(shapeMap, texel, 0);
    vec4 facing = texelFetch(shapeMap, texel + ivec2(1, 0), 0);
    vec4 paint = texelFetch(shapeMap, texel + ivec2(2, 0), 0);
  #else
    vec4 place = vec4(position, bendWeight);
    vec4 facing = vec4(normal, uv.x);
    vec4 paint = vec4(1.0, 1.0, 1.0, uv.y);
    #if defined(USE_COLOR) || defined(USE_COLOR_ALPHA)
      paint.rgb = color.rgb;
    #endif
  #endif

  vec3 root = instanceMatrix[3].xyz;
  vec3 point = root + bendPlant(place.xyz, place.w);
  vec4 mvPosition = modelViewMatrix * vec4(point, 1.0);
  gl_Position = projectionMatrix * mvPosition;
  #include <logdepthbuf_vertex>
  #include <clipping_planes_vertex>
  vLeafUv = (leafMapTransform * vec3(facing.w, paint.w, 1.0)).xy;
  vLeafColor = vec4(1.0);

  #ifndef SHADOW_PASS
    setShade(cloudAt(root.xz), plantTint.a);
    vec3 viewNormal = normalize(normalMatrix * (mat3(instanceMatrix) * facing.xyz));
    vec3 light;
    vec3 sheen;
    // Shadows are looked up from a little above, or a leaf would shadow itself.
    vec3 lit = point + vec3(0.0, 0.08 * plantStance.w, 0.0);
    lightVertex(lit, mvPosition, viewNormal, Leaf(vec3(0.0), vec3(0.0), 1.5 * plantTranslucency, 0.0, plantShape.z), light, sheen);
    vLeafColor.rgb = light * paint.rgb * plantTint.rgb;
    #ifdef BLEND
      vLeafColor.a = blendFade(root, plantShape.w);
    #endif
    #include <fog_vertex>
  #endif
}
