#include <fog_pars_vertex>
#include <logdepthbuf_pars_vertex>
#include <clipping_planes_pars_vertex>

// A row for each variant, which ImpostorAtlas.ts describes.
uniform highp sampler2D impostorTable;
// The model's size in metres, its scale, its mean bend in the wind, and the trees per square metre in a closed wood.
uniform vec4 treeModel;
// The sizes of a tree at which its mesh, its mesh's shadow and its lighting for each pixel end; and the range in metres.
uniform vec4 treeLevels;
uniform vec3 treeEmissive;
uniform vec3 treeTints[16];

// The share of a tree's pixels that its impostor draws. TreeCollector.ts leaves it the rest of the mesh's.
float presenceOf(Tree tree, float sizes, float cut) {
  float kept = min((cut - tree.rank) / (0.15 * cut), (0.78 + 0.22 * tree.random - rangeShare(tree.root, treeLevels.w)) / 0.03);
  float jittered = sizes * (0.85 + 0.3 * tree.random);
  #ifdef SHADOW_PASS
    return kept > 0.5 && !(tree.hasMesh && jittered < treeLevels.y) ? 1.0 : 0.0;
  #else
    return min(kept, tree.hasMesh ? 1.0 + (jittered / treeLevels.x - 1.0) / 0.1 : 1.0);
  #endif
}

float slopeTo(vec3 point) {
  vec3 offset = point - eyePosition.xyz;
  return offset.y / max(length(offset.xz), 1e-3);
}

void main() {
  Tree tree = readTree(gl_InstanceID, position.x);
  float apparent = apparentDistance(tree.root);
  float sizes = apparent / (treeModel.x * max(tree.scales.x, tree.scales.y));
  float cut = rankCut(apparent);
  float presence = presenceOf(tree, sizes, cut);
  gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
  if (!tree.exists || presence <= 0.0) return;

  int variants = textureSize(impostorTable, 0).y;
  int variant = tree.variant % variants;
  vec4 outline = texelFetch(impostorTable, ivec2(8 * int(FRAME_COUNT), variant), 0);
  // The trees that remain of a thinned wood are wider, and as tall as before, so that it keeps its cover and skyline.
  float widening = clamp(sqrt(min(tree.crowding, min(treeModel.w, treeThinning.w)) / (cut * treeThinning.w)), 1.0, 3.0);
  vec3 scales = treeModel.y * tree.scales.xyx * vec3(widening, 1.0, widening);
  vec3 extent = outline.xyx * scales;
  vec3 centre = tree.root + tree.turn[1] * (outline.z * scales.y);
  vec4 viewCentre = modelViewMatrix * vec4(centre, 1.0);
  mat3 toView = mat3(modelViewMatrix) * tree.turn;
  vec3 toEye = normalize((projectionMatrix[3][3] == 1.0 ? vec3(0.0, 0.0, 1.0) : -viewCentre.xyz) * toView / extent);

  vec2 place = placeAmongFrames(toEye);
  Frame frame = nearestFrame(place, toEye);
  int corner = int(position.y);
  // These are the two ends of the quad's side that this corner lies on.
  ivec2 texel = ivec2(8 * int(frame.index) + 2 * (corner & 1), variant);
  vec4 foot = texelFetch(impostorTable, texel, 0);
  vec4 head = texelFetch(impostorTable, texel + ivec2(4, 0), 0);
  #ifdef NEAR_IMPOSTOR
    float detail = 1.0 - smoothstep(0.75, 1.0, sizes / treeLevels.z);
    float nearness;
    Frame second = secondFrame(place, toEye, nearness);
    float blend = detail * smoothstep(0.65, 1.0, nearness);
    // The quad fits the first frame alone, so it opens to show the second.
    foot.xy = mix(foot.xy, vec2(corner & 1, 0) * 2.0 - 1.0, 0.7 * blend);
    head.xy = mix(head.xy, vec2(corner & 1, 1) * 2.0 - 1.0, 0.7 * blend);
  #endif
  float rise = float(corner >> 1);
  if (tree.isClipped) {
    vec3 rightward = tree.turn * (extent * frame.across);
    vec3 upward = tree.turn * (extent * frame.upward) * outline.w;
    float low = slopeTo(centre + rightward * foot.x + upward * foot.y);
    float high = slopeTo(centre + rightward * head.x + upward * head.y);
    rise = clamp(((corner < 2 ? tree.shown.x : tree.shown.y) - low) / max(high - low, 1e-6), 0.0, 1.0);
  }
  vec4 quad = mix(foot, head, rise);
  vec3 onQuad = frame.across * quad.x + frame.upward * (quad.y * outline.w);
  vec3 point = centre + tree.turn * (extent * onQuad);
  float along = 0.5 + 0.5 * onQuad.y;
  #if defined(NEAR_IMPOSTOR) || defined(SHADOW_PASS)
    vec2 wind = windAt(tree.root.xz, patchesAt(tree.root.xz)).xy * (0.55 + 0.3 * sway(1.2, tree.random));
    point.xz += wind * (0.06 * treeModel.z * extent.y * along * (1.0 - smoothstep(0.75, 1.0, sizes / treeLevels.z)));
  #endif
  #ifdef HOOKS
    point += hookShift(point - tree.root, tree.root, along, 1.0);
  #endif
  vec4 mvPosition = modelViewMatrix * vec4(point, 1.0);
  gl_Position = projectionMatrix * mvPosition;
  #include <logdepthbuf_vertex>
  #include <clipping_planes_vertex>
  vec2 frames = vec2(FRAME_COUNT, variants);
  vImpostor = vec3((vec2(frame.index, variant) + 0.5 + 0.5 * quad.xy) / frames, presence);
  vec3 tint = tree.paint * treeTints[tree.tone];
  #ifdef SEASON
    seasonCorner(tree.root, outline.xyx * onQuad, along, tint);
  #endif

  #ifndef SHADOW_PASS
    setShade(cloudAt(tree.root.xz), tree.shade);
    addShade(canopyShadeAt(tree.root, treeModel.x * max(tree.scales.x, tree.scales.y)));
    // What the eye sees of a crown lies in front of the quad.
    vec3 inCrown = onQuad + 0.35 * toEye;
    vec3 toSun = normalize(toMainLight() * toView / extent);
    float sunward = dot(inCrown, toSun);
    vec3 lit = centre + tree.turn * (extent * (0.6 * (inCrown - toSun * sunward) + CROWN_EXIT * toSun));
    // In a closed wood the crowns darken each other toward their feet. This also keeps far ones apart.
    float depth = min(tree.crowding / treeModel.w, 1.0) * smoothstep(1.0, 2.0, sizes / treeLevels.x);
    float exposure = 1.0 + depth * 0.55 * (onQuad.y - 0.45);
    skyShare *= exposure;
    vec3 level = normalize(toView * vec3(toEye.x, 0.0, toEye.z + 1e-4));
    CrownLight light = sumLights(lit, mvPosition, level, tree.facing, exposure * selfShade(sunward));
    vec3 toLight = light.toLight * toView / length(toView[0]);
    vec3 footNormal = texelFetch(impostorTable, texel + ivec2(1, 0), 0).xyz;
    vec3 meanNormal = mix(footNormal, texelFetch(impostorTable, texel + ivec2(5, 0), 0).xyz, rise);
    vec3 total = light.ambient + light.gradient * meanNormal.y + light.direct * crownDiffuse(meanNormal, toLight, quad.z);
    total = max(total + light.through * quad.z, 1e-4);
    vCrownColor = total * mix(vec3(1.0), tint, quad.z);
    vCrownGlow = light.sheen + treeEmissive;
    #ifdef NEAR_IMPOSTOR
      vSecondPlace = vec2(dot(onQuad, second.across), dot(onQuad, second.upward) / outline.w);
      vSecondFrame = vec4((vec2(second.index, variant) + 0.5) / frames, 0.5 * blend, detail);
      vCrownTint = vec4(tint, 0.5 / frames.y);
      vCrownDirect = light.direct;
      vCrownToLight = toLight;
      vCrownThrough = light.through;
      vCrownAmbient = light.ambient;
      vCrownGradient = light.gradient;
    #endif
    #ifdef OVERRIDE
      vOverrideNormal = toView * meanNormal;
    #elif defined(HOOKS)
      vHookLight = vImpostorLight = total;
    #endif
    #include <fog_vertex>
  #endif
}
