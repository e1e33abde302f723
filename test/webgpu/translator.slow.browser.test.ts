import * as THREE from 'three'
import { WebGPURenderer } from 'three/webgpu'
import { expect, onTestFinished, test } from 'vitest'
import { PassNodeMaterial } from '../../src/backends/webgpu/PassNodeMaterial'
import { captureConsoleErrors } from '../support/mountTerrain'

const COMMON = `
  uniform float x;
  uniform int three;
  uniform bool yes;
  uniform vec3 points[3];
  uniform mat3 turn;
  uniform float weights[2 * 3];
  #define TWICE(value) (2.0 * (value))
  #define TWO 2
  struct Pair { vec2 first; float second; } kept;
  float counter = 0.125;
  float bump() { counter += 0.125; return counter; }
  float early(float value) { if (value > 0.5) return 0.9; if (value > 0.2) { return 0.6; } return 0.1; }
  float firstAbove(float least) { for (int i = 0; i < 6; i++) { if (weights[i] > least) return weights[i]; } return 0.0; }
  float spoil(Pair pair, float value) { pair.second = 0.0; value = 0.0; return pair.first.x; }
  void split(in vec3 whole, out vec2 most, inout float rest) { most = whole.zx; rest += whole.y; }
  Pair pairOf(float value) { if (value < 0.0) return Pair(vec2(0.0), 0.0); return Pair(vec2(value, 0.7), 0.2); }
`

/** Each is the body of a function that returns a vec3, and has something that TSL does differently from GLSL. */
const CASES = {
  precedence: 'return vec3(!yes || x < 0.5 && x > 0.4 ? 0.9 : 0.2, 1.0 - x - 0.25, 0.8 / 2.0 / x * 0.1);',
  integers: 'return vec3(float(three / 2), float(7 / TWO), float(three % 2 + (three << 1 & 5))) / 8.0;',
  wrapping:
    'uint bits = uint(three) * 0x9e3779b1u; bits ^= bits >> 15; return vec3(uvec3(bits, bits >> 8, bits >> 24) & 255u) / 255.0;',
  earlyReturns: 'return vec3(early(x), early(3.0 * x), early(0.5 * x));',
  returnInLoop: 'return vec3(firstAbove(x), firstAbove(0.0), firstAbove(2.0));',
  loops:
    'float a = 0.0, b = a; for (int i = 0; i < 9; ++i) { if (i == 1) continue; if (i > three) break; a += 0.2; } while (b < x) b += 0.25; return vec3(a, b, 0.5);',
  copies:
    'Pair pair = pairOf(x); float value = x; Pair other = pair; other.second = 0.9; return vec3(spoil(pair, value), pair.second, value);',
  outputs: 'vec3 result = vec3(0.1); split(points[1], result.zx, result.y); return result;',
  valueAtDeclaration: 'float a = x; float b = a; a = 0.9; kept.second = b; b = 0.1; return vec3(a, b, kept.second);',
  chosenSide: 'float a = x > 0.5 ? bump() : 0.5; float b = yes ? bump() : bump(); return vec3(a, b, counter);',
  shadowing:
    'float a = 0.2; if (yes) a += x; float x = 0.9; { float a = 0.0; a += x; } return vec3(a, x, TWICE(0.1 + 0.2));',
  matrices: 'return vec3((mat2(x, 0.5, 0.1, 0.2) * vec2(1.0, 0.25)).x, (points[0] * turn).y, (mat3(x) * turn)[2][1]);',
  vectorsEqual:
    'return vec3(float(points[0] == points[0]), float(vec2(x, 1.0) == vec2(x, 0.0)), float(vec2(x, 1.0) != vec2(x, 0.0)));',
  indexing: 'return vec3(points[three - 1][three - 2], weights[three + 1], mod(-x, 0.4));',
  conditions: `
    #if defined(TWO) && TWO > 2
      return vec3(0.1);
    #elif !defined(ABSENT) && TWO
      return vec3(0.3, 0.6, 0.9);
    #else
      return vec3(0.2);
    #endif
  `,
}
const WIDTH = 64

const parameters = () => ({
  uniforms: {
    x: { value: 0.3 },
    three: { value: 3 },
    yes: { value: true },
    points: { value: [0.2, 0.4, 0.6].map((first) => new THREE.Vector3(first, first + 0.1, first + 0.3)) },
    turn: { value: new THREE.Matrix3(0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9) },
    weights: { value: new Float32Array([0.1, 0.2, 0.45, 0.8, 0.65, 0.9]) },
  },
  vertexShader: 'void main() { gl_Position = vec4(position.xy, 0.0, 1.0); }',
  fragmentShader: [
    COMMON,
    ...Object.entries(CASES).map(([name, body]) => `vec3 ${name}() {${body}}`),
    'void main() { gl_FragColor = vec4(0.0);',
    ...Object.keys(CASES).map(
      (name, column) => `if (int(gl_FragCoord.x) == ${column}) gl_FragColor = vec4(${name}(), 1.0);`,
    ),
    '}',
  ].join('\n'),
})

function draw(renderer, material, target) {
  onTestFinished(() => renderer.dispose())
  const quad = Object.assign(new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material), { frustumCulled: false })
  renderer.setRenderTarget(target)
  renderer.render(quad, new THREE.OrthographicCamera())
}

test.each([false, true])('translated GLSL gives what the driver makes of it (fallback: %s)', async (forceWebGL) => {
  const errors = captureConsoleErrors()
  const [webgl, webglTarget] = [new THREE.WebGLRenderer(), new THREE.WebGLRenderTarget(WIDTH, 1)]
  const expected = new Uint8Array(4 * WIDTH)
  draw(webgl, new THREE.ShaderMaterial(parameters()), webglTarget)
  webgl.readRenderTargetPixels(webglTarget, 0, 0, WIDTH, 1, expected)

  const [nodes, target] = [await new WebGPURenderer({ forceWebGL }).init(), new THREE.RenderTarget(WIDTH, 1)]
  draw(nodes, new PassNodeMaterial(parameters()), target)
  const actual = await nodes.readRenderTargetPixelsAsync(target, 0, 0, WIDTH, 1)

  expect(errors).toEqual([])
  for (const [column, name] of Object.keys(CASES).entries()) {
    const [wanted, got] = [expected, actual].map((bytes) => [...bytes.subarray(4 * column, 4 * column + 4)])
    expect(wanted[3], name).toBe(255)
    expect.soft(got, name).toEqual(wanted.map((byte) => expect.closeTo(byte, -0.5)))
  }
})
