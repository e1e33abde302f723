vec3 soilColor() {
  return mix(vec3(0.115, 0.075, 0.042), vec3(0.25, 0.185, 0.11), dot(spot.patches, vec2(0.65, 0.35))) * spot.grain;
}

// Returns how much rock there is. Its limit must match ROCK_BELOW in LayerLooks.ts.
float rockCover() {
  return clamp((0.82 - spot.normal.y) / 0.12, 0.0, 1.0);
}
