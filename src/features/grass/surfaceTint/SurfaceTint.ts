import { BufferAttribute, BufferGeometry, Mesh, MeshStandardMaterial, type Vector4 } from 'three'
import type { SurfaceGround } from '../../../core/ground/SurfaceGround'
import type { SurfaceMesh } from '../../../core/ground/SurfaceMesh'
import type { Planting } from '../../../core/planting/Planting'
import { cellOf, grow, type Region } from '../../../core/region'
import { Site } from '../../../core/Site'
import type { PlantHooks } from '../../../engine/plants/PlantHooks'
import { subdivideSurface, type TintOverlay } from './subdivideSurface'

const OPACITY = 0.92
/** The tint's brightness lies between that of the shade among near blades and that of far blades. */
const BRIGHTNESS = 0.7
/** The overlay is split into this many patches along each side, so that a brush dab recolours few vertices. */
const PATCHES = 8

interface Patch {
  /** The region that its vertices sample. */
  region: Region
  vertices: number[]
  signature?: string
}

function patchesOf({ positions, triangleSize }: TintOverlay, bounds: Region): Patch[] {
  const patches = Array.from({ length: PATCHES * PATCHES }, (_, index): Patch => {
    const cell = cellOf(bounds, PATCHES, index % PATCHES, Math.floor(index / PATCHES))
    return { region: grow(cell, triangleSize), vertices: [] }
  })
  const along = (value: number, min: number, max: number) =>
    Math.min(PATCHES - 1, Math.floor((PATCHES * Math.max(0, value - min)) / (max - min)))
  for (let at = 0; at < positions.length; at += 3) {
    const column = along(positions[at], bounds.minX, bounds.maxX)
    patches[along(positions[at + 2], bounds.minZ, bounds.maxZ) * PATCHES + column].vertices.push(at / 3)
  }
  return patches
}

function createMaterial(): MeshStandardMaterial {
  const decal = {
    transparent: true,
    depthWrite: false,
    polygonOffset: true,
    polygonOffsetFactor: -1,
    polygonOffsetUnits: -2,
  }
  return new MeshStandardMaterial({ ...decal, vertexColors: true, roughness: 1 })
}

/**
 * A transparent overlay in one grass's colour, on the user's surface wherever that grass grows. The user's material is
 * not changed.
 */
export class SurfaceTint extends Mesh<BufferGeometry, MeshStandardMaterial> {
  private surface: SurfaceMesh | undefined
  private overlay!: TintOverlay
  private patches: Patch[] = []
  private hooks: PlantHooks | undefined

  constructor() {
    super(undefined, createMaterial())
    this.receiveShadow = true
  }

  override raycast(): void {}

  set(ground: SurfaceGround, planting: Planting, color: Vector4, groundCoverage: number, hooks?: PlantHooks): void {
    if (hooks !== this.hooks) {
      this.material.dispose()
      this.material = hooks?.extendTint(createMaterial()) ?? createMaterial()
      this.hooks = hooks
    }
    this.material.color.setRGB(color.x, color.y, color.z).multiplyScalar(BRIGHTNESS)
    this.material.opacity = OPACITY * (1 - Math.exp(-groundCoverage))
    if (ground.mesh !== this.surface) this.cut(ground)
    if (this.patches.filter((patch) => this.tint(patch, planting)).length > 0) this.drawTintedFaces()
  }

  override dispose(): void {
    this.removeFromParent()
    this.geometry.dispose()
    this.material.dispose()
  }

  private cut(ground: SurfaceGround): void {
    const { positions, normals, indices } = (this.overlay = subdivideSurface(ground))
    this.surface = ground.mesh
    this.patches = patchesOf(this.overlay, ground.bounds)
    this.geometry.dispose()
    this.geometry = new BufferGeometry()
      .setIndex(new BufferAttribute(new Uint32Array(indices.length), 1))
      .setAttribute('position', new BufferAttribute(positions, 3))
      .setAttribute('normal', new BufferAttribute(normals, 3))
      .setAttribute('color', new BufferAttribute(new Uint8Array((positions.length / 3) * 4).fill(255), 4, true))
  }

  /** Returns whether anything in the patch had changed. */
  private tint(patch: Patch, planting: Planting): boolean {
    const signature = planting.signature(patch.region)
    if (signature === patch.signature) return false
    const { overlay } = this
    const { color } = this.geometry.attributes
    const field = planting.field.within(patch.region)
    const site = new Site()
    for (const vertex of patch.vertices) {
      overlay.place(site, vertex)
      color.setW(vertex, Math.min(1, 2 * field.blurredAt(site, overlay.triangleSize, planting.population.at(site))))
    }
    patch.signature = signature
    return (color.needsUpdate = true)
  }

  private drawTintedFaces(): void {
    const all = this.overlay.indices
    const drawn = this.geometry.index!
    const colors = this.geometry.attributes.color.array
    let count = 0
    for (let at = 0; at < all.length; at += 3) {
      if (colors[all[at] * 4 + 3] + colors[all[at + 1] * 4 + 3] + colors[all[at + 2] * 4 + 3] === 0) continue
      for (let corner = 0; corner < 3; corner++) drawn.array[count++] = all[at + corner]
    }
    drawn.needsUpdate = true
    this.geometry.setDrawRange(0, count)
  }
}
