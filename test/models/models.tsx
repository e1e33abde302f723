import { Foliage, Terrain, Wind } from 'sward'
import {
  DataTexture,
  DoubleSide,
  LinearFilter,
  LinearMipmapLinearFilter,
  Mesh,
  MeshBasicMaterial,
  PerspectiveCamera,
  PlaneGeometry,
  SRGBColorSpace,
} from 'three'
import { standingAt } from '../browser/keys'
import { mountTerrain } from '../support/mountTerrain'

/** A white texture with black, clear texels, as a canvas makes. `alphaAt` takes a texel and gives 0..1. */
export function textureOf(alphaAt, side = 256) {
  const data = new Uint8Array(side * side * 4)
  for (let at = 0; at < side * side; at++) {
    const alpha = alphaAt(at % side, Math.floor(at / side))
    data.fill(alpha > 0 ? 255 : 0, at * 4, at * 4 + 3)
    data[at * 4 + 3] = 255 * alpha
  }
  const filters = { generateMipmaps: true, minFilter: LinearMipmapLinearFilter, magFilter: LinearFilter }
  return Object.assign(new DataTexture(data, side, side), { ...filters, colorSpace: SRGBColorSpace, needsUpdate: true })
}

/** Slanted needles, three texels wide, which cover a quarter of the texture. */
export const needles = () => textureOf((x, y) => Number((x + 0.37 * y + 5 * Math.sin(x / 9)) % 12 < 3))

/** A square of 2 m that stands on the origin and faces the camera. */
export const card = (material) => new Mesh(new PlaneGeometry(2, 2).translate(0, 1, 0), material)
export const leafCard = (settings) => card(new MeshBasicMaterial({ color: 'lime', side: DoubleSide, ...settings }))

export const bothOf =
  (model, props, wind = { strength: 0 }) =>
  (ref) => (
    <>
      <group name="sward">
        <Terrain ref={ref} height={0} drawGround={false}>
          <Wind {...wind} />
          <Foliage model={model} {...standingAt([0, 0])} fadeDistance={300} {...props} />
        </Terrain>
      </group>
      <group name="three" visible={false} children={<primitive object={model} />} />
    </>
  )

/** Sward's plant stands at the origin, and three draws the model itself. Only one of the two is visible at a time. */
export async function mountBoth(model, props = {}, options = {}) {
  const camera = new PerspectiveCamera(20, 1, 0.5, 2000)
  const view = await mountTerrain(bothOf(model, props), {
    camera,
    size: [128, 128],
    eye: [0.013, 1, 8],
    target: [0.013, 1, 0],
    ...options,
  })
  const show = (name) => {
    for (const each of ['sward', 'three']) view.state.scene.getObjectByName(each).visible = each === name
  }
  /** The same frame, drawn by each. */
  async function compare() {
    const sward = await view.settle()
    show('three')
    const three = view.draw()
    show('sward')
    return { sward, three }
  }
  return Object.assign(view, { compare })
}

/** How many pixels' worth of the magenta background something without blue hides. */
export const coverOf = (picture) => picture.pixels().reduce((sum, { color }) => sum + 1 - color[2] / 255, 0)
/** The mean green of what `coverOf` counts, 0..255. */
export const greenOf = (picture) => picture.pixels().reduce((sum, { color }) => sum + color[1], 0) / coverOf(picture)
