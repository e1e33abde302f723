// Tone mapping and the output's encoding, for each vertex. Grass covers a pixel several times over with triangles so
// small that the picture is the same.

#ifdef VERTEX_TONE_MAPPING
  #include <tonemapping_pars_fragment>
#endif
#ifdef VERTEX_SRGB
  #include <colorspace_pars_fragment>
#endif

vec4 toOutput(vec4 color) {
  #ifdef VERTEX_TONE_MAPPING
    color.rgb = VERTEX_TONE_MAPPING(color.rgb);
  #endif
  #ifdef VERTEX_SRGB
    color = sRGBTransferOETF(color);
  #endif
  return color;
}
