// How the light that the vertex shader has summed up falls on a crown. Both stages use it.

// The share of light that shines through leaves, how far diffuse light wraps around, how much the materials shine, and
// whether the crown shades itself.
uniform vec4 treeLight;

// The mean of max(cosine, 0) over normals that are scattered around their mean.
float meanPositive(float cosine, float variance) {
  return 0.5 * (cosine + sqrt(cosine * cosine + variance));
}

// Returns the share of a light that a piece of crown reflects. `normal` is the mean of many leaves' normals, so the
// shorter it is, the more they are scattered. The same holds for `toLight`, which is the mean over the lights.
float crownDiffuse(vec3 normal, vec3 toLight, float leaves) {
  float cosine = dot(normal, toLight);
  float scatter = max(1.0 - dot(normal, normal) * dot(toLight, toLight), 0.0);
  float variance = scatter * max(0.3 - 0.6 * cosine * cosine, 0.0);
  float front = meanPositive(cosine + treeLight.y, variance) / (1.0 + treeLight.y);
  return front + treeLight.z * treeLight.x * leaves * (front - cosine);
}
