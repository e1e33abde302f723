// The place in the patch's map of depths, that map's layer or −1 in the open sea, and the scale of its depths.
attribute vec4 waterPlace;
// The flow in metres per second, the metres by which a skirt hangs down, and 1 on the sea beyond the far plane.
attribute vec4 waterMotion;
// The colour of deep water, and the clarity in metres.
attribute vec4 waterColor;
// The strengths of the ripples and the foam, and 1 on a sea, which has longer waves.
attribute vec3 waterStyle;

uniform vec4 eyePosition;

varying vec3 vWaterPoint;
varying vec4 vWaterPlace;
varying vec2 vWaterFlow;
varying vec4 vWaterColor;
varying vec3 vWaterStyle;

void passWater(inout vec3 point) {
  vWaterPoint = point;
  vWaterPlace = waterPlace;
  vWaterFlow = waterMotion.xy;
  vWaterColor = waterColor;
  vWaterStyle = waterStyle;
  // From below, nothing would hide a skirt.
  if (eyePosition.y > point.y * eyePosition.w) point.y -= waterMotion.z;
}

// The map of depths decides where the shore is, so the water may be drawn a few steps of the depth buffer nearer than
// it is, and never flickers against its bed. The sea beyond the far plane is drawn just before that plane.
void placeInDepth(inout vec4 clip) {
  #if defined(USE_REVERSED_DEPTH_BUFFER) || defined(USE_REVERSEDEPTHBUF)
    clip.z = waterMotion.w > 0.0 ? 1e-9 * clip.w : clip.z * 1.00001;
  #else
    clip.z = (waterMotion.w > 0.0 ? clip.w : clip.z) - 4.8e-7 * clip.w;
  #endif
}
