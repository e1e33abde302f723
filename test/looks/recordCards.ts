import { Vector3 } from 'three'
import { onTestFinished, vi } from 'vitest'
import type { TerrainView } from '../support/mountTerrain'

const GL = WebGL2RenderingContext
const CULLED = '2,2,2,1'

/** Draws the vertices of the current draw again, into a buffer. */
function feedBack(gl: WebGL2RenderingContext, vertices: number, instances: number): Float32Array {
  const places = new Float32Array(vertices * instances * 4)
  const buffer = gl.createBuffer()
  gl.bindBufferBase(GL.TRANSFORM_FEEDBACK_BUFFER, 0, buffer)
  gl.bufferData(GL.TRANSFORM_FEEDBACK_BUFFER, places.byteLength, GL.STREAM_READ)
  gl.enable(GL.RASTERIZER_DISCARD)
  gl.beginTransformFeedback(GL.POINTS)
  gl.drawArraysInstanced(GL.POINTS, 0, vertices, instances)
  gl.endTransformFeedback()
  gl.disable(GL.RASTERIZER_DISCARD)
  gl.getBufferSubData(GL.TRANSFORM_FEEDBACK_BUFFER, 0, places)
  gl.deleteBuffer(buffer)
  return places
}

/**
 * Call before mounting. The function that it returns gives the untrimmed cards of a settled frame in the order that
 * they are drawn, each as the world positions that its vertex shader gave: bottom left and right, top right and left.
 */
export function recordCards() {
  const { linkProgram, drawElementsInstanced } = GL.prototype
  const cardPrograms = new WeakSet()
  let draws: Float32Array[] = []
  const spies = [
    vi.spyOn(GL.prototype, 'linkProgram').mockImplementation(function (program) {
      if (this.getAttachedShaders(program).some((shader) => this.getShaderSource(shader).includes('cardOutlines'))) {
        cardPrograms.add(program)
        this.transformFeedbackVaryings(program, ['gl_Position'], GL.INTERLEAVED_ATTRIBS)
      }
      linkProgram.call(this, program)
    }),
    vi.spyOn(GL.prototype, 'drawElementsInstanced').mockImplementation(function (mode, count, type, offset, instances) {
      if (cardPrograms.has(this.getParameter(GL.CURRENT_PROGRAM)))
        draws.push(feedBack(this, (count / 6) * 4, instances))
      else drawElementsInstanced.call(this, mode, count, type, offset, instances)
    }),
  ]
  onTestFinished(() => spies.forEach((spy) => spy.mockRestore()))

  return async (view: TerrainView): Promise<Vector3[][]> => {
    draws = []
    await view.settle()
    const { projectionMatrix, matrixWorld } = view.camera
    const [scaleX, scaleY] = [projectionMatrix.elements[0], projectionMatrix.elements[5]]
    const cards = []
    for (const places of draws) {
      for (let at = 0; at < places.length; at += 16) {
        const corners = [0, 4, 8, 12].map((corner) => places.subarray(at + corner, at + corner + 4))
        if (corners[0].join() === CULLED) continue
        cards.push(corners.map(([x, y, , w]) => new Vector3(x / scaleX, y / scaleY, -w).applyMatrix4(matrixWorld)))
      }
    }
    return cards
  }
}

export const rootOf = ([left, right]: Vector3[]) => left.clone().lerp(right, 0.5)
export const acrossOf = ([left, right]: Vector3[]) => right.clone().sub(left).setY(0).normalize()
