// A row for each cell of the atlas, holding the corners of its outlines.
uniform sampler2D cardOutlines;
uniform vec2 cardAtlas;

varying vec4 vColor;
varying vec3 vTipColor;
// The place in the atlas, how far up the card that is, and how dark its foot is.
varying vec4 vCard;

const float MOST_WIDENING = 3.5;
// Metres by which a widened card's corner may miss the ground.
const float MOST_GAP = 0.016;

// The ground's normal is stored in steps of 1/63, and a corner multiplies the slope's error by half the width.
float widestOnSlope(vec3 across, Blade card) {
  float level = max(dot(card.up, card.ground), 0.3);
  float spread = abs(across.x) + abs(across.z) + 2.0 * abs(dot(across, card.ground)) / level;
  return MOST_GAP * 252.0 * level / (dot(abs(card.ground), vec3(1.0)) * spread + 1e-3);
}

// Every step is affine in the corner, so a trimmed card draws just what the whole one would.
void main() {
  gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
  Run run = readRun();
  if (run.isUnused) return;
  Grass grass = readGrass(run.layer);
  Blade card = readBlade(run, grass);
  BladeLod lod = bladeLodOf(card, grass);
  if (lod.growth * card.height <= 0.0) return;

  // This uses integers, because mod(3.0, 3.0) can come out as 3.0 on a GPU.
  ivec2 atlas = ivec2(cardAtlas);
  int cells = atlas.x * atlas.y;
  #ifdef WEIGHTED
    int cell = int(card.variant) % cells;
  #else
    int cell = min(int(card.random.y * float(cells)), cells - 1);
  #endif
  // `position.yz` are which corner this is, and of which of the crossed planes.
  vec2 corner = texelFetch(cardOutlines, ivec2(int(position.y), cell), 0).xy;

  vec3 across = position.z > 0.5 ? card.forward : cross(card.up, card.forward);
  #ifdef BILLBOARD
    across = normalize(cross(card.up, lod.toEye) + 1e-4 * across);
  #endif
  float widening = min(lod.widening, MOST_WIDENING);
  float width = min(card.width * widening, max(card.width, min(2.0 * card.room, widestOnSlope(across, card)))) * sqrt(lod.growth);
  float height = card.height * (1.0 + (lod.patches.y - 0.5) * grass.patchiness) * lod.growth;

  vec3 wind = windAt(card.root.xz, lod.patches);
  vec2 pressed = trampleAt(card.root.xz);
  vec2 push = wind.xy * (0.6 + 0.14 * sway(2.4 * card.frequency, card.phase)) * card.bend + 4.0 * length(pressed) * pressed;
  vec3 lean = vec3(push.x, 0.0, push.y);
  #ifdef STRIPES
    lean += 0.4 * lod.mown;
  #endif
  vec3 rise = normalize(card.up + lean - card.up * dot(lean, card.up));
  // The card is sheared and not tilted, so that its corners meet the ground and its verticals stay vertical.
  vec3 point = card.root + alongGround(across, card) * ((corner.x - 0.5) * width) + rise * (corner.y * height);
  float own = inversesqrt(lod.widening);
  #ifdef HOOKS
    point += hookShift(point - card.root, card.root, corner.y, own * lod.contrast);
  #endif

  vec4 mvPosition = modelViewMatrix * vec4(point, 1.0);
  gl_Position = projectionMatrix * mvPosition;
  #include <logdepthbuf_vertex>
  #include <clipping_planes_vertex>
  vCard = vec4((vec2(cell % atlas.x, atlas.y - 1 - cell / atlas.x) + corner) / cardAtlas, 0.0, grass.rootShade);
  vCard.z = mix(TURF_RISE + (corner.y - 0.5) * 0.15, corner.y * 1.1, own);
  vColor = vec4(1.0, 1.0, 1.0, lod.opacity);

  #ifndef SHADOW_PASS
    setShade(cloudAt(card.root.xz), card.shade);
    addShade(canopyShadeAt(card.root, 0.0));
    vec3 light;
    vec3 sheen;
    vec3 turf = normalize(normalMatrix * card.ground);
    Leaf leaf = Leaf(vec3(0.0), turf, 1.0, 0.0, card.facingSun);
    lightVertex(lightingPoint(point, card), mvPosition, turf, leaf, light, sheen);
    light *= gustTint(wind.z);
    vColor.rgb = baseColor(card, grass, lod, 0.7 * own, 0.0, grass.rootColor) * light;
    vTipColor = baseColor(card, grass, lod, 0.7 * own, 0.0, grass.tipColor) * light;
    #include <fog_vertex>
  #endif
}
