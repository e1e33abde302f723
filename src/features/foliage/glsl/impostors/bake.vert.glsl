attribute vec4 bendWeight;

// Whether the whole part is wood.
uniform bool bakesWood;
uniform mat3 sharpMapTransform;

varying float vBakedLeaves;
varying vec3 vBakedNormal;
varying vec2 vBakedUv;

// A weight with one component reads as (x, 0, 0, 1), and such a plant is all leaves.
void markBakedVertex() {
  vBakedLeaves = float(!bakesWood && (bendWeight.w >= 1.0 || bendWeight.z > 0.0));
  vBakedNormal = normal;
  vBakedUv = (sharpMapTransform * vec3(uv, 1.0)).xy;
}
