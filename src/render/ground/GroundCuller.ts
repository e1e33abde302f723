import { LOD, Object3D, type Camera } from 'three'
import { Gauge } from '../../streaming/Gauge'
import { eyesOf, Sight } from '../Sight'
import type { GroundMesh } from './GroundMesh'

/**
 * Holds the ground's meshes, and culls them by their boxes. Three would use spheres, which for flat tiles reach far
 * into the view, and in older releases would ignore an array camera's own cameras. Three calls `LOD.update` as it
 * walks the scene to list a camera's draws, so the meshes lie between two such calls: the first hides those out of
 * view, and the second gives them all back to three, for the shadow passes.
 */
export class GroundCuller extends Object3D {
  readonly tiles = new Object3D()
  private readonly sight = new Sight()
  private readonly gauge = new Gauge()

  constructor() {
    super()
    this.add(
      Object.assign(new LOD(), { update: (camera: Camera) => this.hideUnseen(camera) }),
      this.tiles,
      Object.assign(new LOD(), { update: () => this.setAll(true) }),
    )
  }

  private get meshes(): GroundMesh[] {
    return this.tiles.children as GroundMesh[]
  }

  private hideUnseen(camera: Camera): void {
    this.setAll(false)
    const eyes = eyesOf(camera)
    if (!eyes) this.showSeen(camera)
    else for (const eye of eyes) this.showSeen(eye)
  }

  private showSeen(eye: Camera): void {
    this.sight.update(eye, this.matrixWorld)
    for (const mesh of this.meshes) mesh.visible ||= this.gauge.around(mesh.box).against(this.sight.planes).outside <= 0
  }

  private setAll(isThrees: boolean): void {
    for (const mesh of this.meshes) mesh.visible = mesh.frustumCulled = isThrees
  }
}
