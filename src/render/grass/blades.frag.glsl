#include <common>
#include <fog_pars_fragment>
#include <logdepthbuf_pars_fragment>
#include <clipping_planes_pars_fragment>

uniform vec3 rootColor;
uniform vec3 tipColor;

varying vec3 vLight;
varying vec3 vSheen;
varying vec3 vBlade;

void main() {
  vec4 diffuseColor = vec4(1.0);
  #include <clipping_planes_fragment>
  #include <logdepthbuf_fragment>
  // Multisampling reads varyings outside the triangle.
  vec3 blade = clamp(vBlade, vec3(0.0, -1.0, 0.0), vec3(1.0));
  // Far blades stand for a whole tuft, whose dark roots are mostly hidden.
  float t = mix(0.45 + 0.35 * blade.x, blade.x, blade.z);
  float open = 0.16 + 0.84 * smoothstep(0.0, 0.8, t);
  float midrib = 1.0 - 0.14 * blade.z * blade.z * step(blade.y, 0.0);
  gl_FragColor = vec4(max(mix(rootColor, tipColor, t * t) * vLight * midrib + vSheen * t, 0.0) * open, 1.0);
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
  #include <fog_fragment>
}
