import { OrbitControls } from '@react-three/drei'
import { useFrame } from '@react-three/fiber'
import type { Meta } from '@storybook/react-vite'
import { Foliage, GrassLayer, Terrain, WalkControls, type GrassLayerProps } from 'sward'
import { Uniform } from 'three'
import { ORBIT_HINT, WALK_HINT, type Story } from '../support'

export default { title: 'Looks/Shaders', parameters: { propsOf: 'GrassLayer' } } satisfies Meta

const radius = new Uniform(5)

const FIRE = {
  uniforms: { radius },
  common: /* glsl */ `
    float waves(vec2 p) {
      return 0.5 * sin(p.x + 1.7 * sin(0.8 * p.y)) + 0.5 * sin(1.3 * p.y + 1.9 * sin(0.7 * p.x));
    }
    // Metres by which the fire has passed a plant.
    float passed(vec3 root) {
      return radius - length(root.xz) + 0.55 * waves(0.6 * root.xz) + 0.16 * waves(2.7 * root.xz);
    }
    float flame(vec3 root, float time) {
      float flicker = 0.65 + 0.35 * waves(5.0 * root.xz + vec2(7.0, -5.0) * time);
      return smoothstep(-0.1, 0.2, passed(root)) * (1.0 - smoothstep(0.3, 1.2, passed(root))) * flicker;
    }`,
  displacement: /* glsl */ `
    float heat = flame(root, time);
    offset *= 1.0 - 0.75 * smoothstep(0.5, 1.5, passed(root));
    offset.y += 1.1 * heat * heat * along;
    offset.xz += 0.1 * heat * along * sin(9.0 * time - 6.0 * along + 8.0 * root.zx);`,
  color: /* glsl */ `
    float metres = passed(root);
    color = mix(color, vec3(0.035, 0.036, 0.04), smoothstep(-0.45, 0.1, metres));
    float firelight = exp(-0.9 * abs(metres - 0.3));
    float heat = flame(root, time) * (1.15 - 0.75 * along);
    float embers = smoothstep(0.45, 1.0, waves(11.0 * root.xz + 0.5 * time) * waves(3.1 * root.zx) + 0.3);
    emissive = color * vec3(9.0, 2.2, 0.3) * firelight;
    emissive += vec3(3.0 * heat, 1.3 * pow(heat, 2.2), 0.25 * pow(heat, 5.0));
    emissive += vec3(1.6, 0.14, 0.01) * embers * step(0.4, metres) * exp(-0.6 * abs(metres));`,
  maxDisplacement: 1.5,
}

function Spread() {
  useFrame((_, delta) => void (radius.value = (radius.value + 0.5 * Math.min(delta, 0.1)) % 16))
  return null
}

/** One uniform is the fire's radius. The hooks raise flames at its front and leave ash behind, on the ground too. */
export const RingOfFire: Story<GrassLayerProps> = {
  args: { color: '#26280f', tipColor: '#6e6430' },
  parameters: { props: ['lighting'], stage: { hour: 18.1, north: 63, camera: [1, 3, 10] }, hint: ORBIT_HINT },
  render: (args) => (
    <Terrain height={0}>
      <GrassLayer {...args} shader={FIRE} />
      <Spread />
      <OrbitControls target={[0, 0.4, 0]} maxPolarAngle={1.45} />
    </Terrain>
  ),
}

const GLOWING_TIPS = {
  color: /* glsl */ `
    vec2 p = root.xz + 5.0 * sin(0.11 * root.zx) + 1.3 * sin(0.37 * root.zx + 2.0);
    float wave = pow(0.5 + 0.5 * sin(0.18 * p.x + 0.26 * p.y + 3.2 + 0.6 * time), 4.0);
    float violet = smoothstep(0.1, 0.9, sin(0.09 * p.x + 2.6) * cos(0.07 * p.y));
    emissive = mix(emissive, emissive.g * vec3(0.7, 0.2, 1.8), violet);
    float drifts = 0.6 + 0.4 * sin(0.045 * p.x + 1.2 + 2.0 * sin(0.03 * p.y));
    emissive *= pow(along, 4.0) * (0.16 + wave) * drifts * drifts;`,
}

/** `emissive` gives the colour, and a hook keeps it to the tips, in waves. Follow one out to the hills: it has no edge. */
export const GlowAtNight: Story<GrassLayerProps> = {
  args: { emissive: '#20c8f0', emissiveIntensity: 3 },
  parameters: { stage: { hour: 20.3, north: -100, haze: 0.5 }, hint: WALK_HINT },
  render: (args) => (
    <Terrain>
      <GrassLayer {...args} shader={GLOWING_TIPS} />
      <Foliage type="fern" density={0.05} emissive="#ff9a3c" shader={{ color: 'emissive *= 5.0 * color.g * along;' }} />
      <WalkControls eyeHeight={2.2} pitch={-6} />
    </Terrain>
  ),
}
