import { BufferAttribute, type Camera } from 'three'
import type { Region } from '../../../core/region'
import type { GroundTile } from '../../../streaming/jobs/buildGround'
import { drawnHeight, type Morph } from '../../../streaming/jobs/groundGrid'
import type { GroundTiles } from '../GroundTiles'
import type { OverlayMaterials, OverlayTile } from './OverlayMaterials'
import { OverlayMesh } from './OverlayMesh'

/** The overlay of a heightfield's tile. It morphs with the tile's `GroundMesh`, and has skirts when that has. */
export class HeightfieldOverlayMesh extends OverlayMesh {
  private morph: Morph | undefined

  constructor(
    tile: OverlayTile,
    region: Region,
    materials: OverlayMaterials,
    private readonly data: GroundTile,
    private readonly groundTiles: GroundTiles,
  ) {
    super(tile, region, materials)
    this.geometry.setAttribute('position', new BufferAttribute(data.positions.slice(), 3))
  }

  setMorph(morph: Morph | undefined): void {
    if (morph === this.morph) return
    this.morph = morph
    const { data } = this
    const { position } = this.geometry.attributes
    for (let at = 0; at < data.columns * data.rows * 3; at += 3)
      position.array[at + 1] = drawnHeight(data, morph, data.positions[at], data.positions[at + 2])
    position.needsUpdate = true
  }

  override onBeforeRender(_renderer: unknown, _scene: unknown, camera: Camera): void {
    const { columns, rows, indices } = this.data
    const hasSkirts = !this.groundTiles.camerasBelow.has(camera)
    this.geometry.drawRange.count = hasSkirts ? indices.length : 6 * (columns - 1) * (rows - 1)
  }
}
