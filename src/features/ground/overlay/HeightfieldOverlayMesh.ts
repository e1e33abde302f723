import type { Camera } from 'three'
import type { Region } from '../../../core/region'
import type { GroundTile } from '../../../streaming/jobs/buildGround'
import type { Morph } from '../../../streaming/jobs/groundGrid'
import type { GroundTiles } from '../GroundTiles'
import { morphPositions } from '../morphPositions'
import type { OverlayMaterials, OverlayTile } from './OverlayMaterials'
import { OverlayMesh } from './OverlayMesh'

/** The overlay of a heightfield's tile. It morphs with the tile's `GroundMesh`, and draws skirts whenever that does. */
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
  }

  setMorph(morph: Morph | undefined): void {
    if (morph === this.morph) return
    this.morph = morph
    morphPositions(this.geometry, this.data, morph)
  }

  override onBeforeRender(_renderer: unknown, _scene: unknown, camera: Camera): void {
    this.selectTriangles(!this.groundTiles.camerasBelow.has(camera))
  }
}
