import { Matrix4, Quaternion, Vector3, type Object3D } from 'three'
import { fingerprintOf, fingerprintOfPlaced, innermostContainerOf } from '../../engine/scene/fingerprints'
import { placedMeshes, type PlacedMesh } from '../../engine/scene/meshes'
import { resolveObject, type ObjectOrRef } from '../../engine/scene/ObjectOrRef'
import { SurfaceCopy } from './SurfaceCopy'

/** If the scale changes by more than this, plants are placed again, so that they keep their size in metres. */
const SCALE_TOLERANCE = 0.01
/** A surface of up to this many meshes and instances is quick enough to check in full for every point. */
const FEW_MESHES = 8

/** Kept out of `update`, which runs every frame: V8 would allocate this closure's variables on each call. */
function fingerprintsOf(placed: PlacedMesh[], root: Object3D): number[] {
  return placed.map((entry) => fingerprintOfPlaced(entry, root))
}

export interface SurfaceEvents {
  onChange(): void
}

/** Copies the user's surface when it arrives or changes, and follows it when it only moves. */
export class SurfaceTracker {
  /** The `surface` prop. It is undefined if the terrain has another kind of ground. */
  source: ObjectOrRef | undefined
  mesh: SurfaceCopy | undefined
  private object: Object3D | null = null
  private fingerprint = 0
  private readonly knownNames = new Set<string>()
  /** The meshes of the copy, and their own fingerprints when it was made. */
  private placed: PlacedMesh[] = []
  private placedFingerprints: number[] = []
  /** What `source` held, and how many children `object` had, at the last full check. */
  private given: Object3D | null = null
  private childCount = 0
  /** True from the first point query until the next microtask. */
  private isInBatch = false
  private skipsCheck = false
  /** Transforms the copy's space to the surface object's own. */
  private readonly copyToObject = new Matrix4()
  private readonly scratch = new Matrix4()
  private readonly scale = new Vector3()

  constructor(private readonly events: SurfaceEvents) {}

  update(terrain: Object3D): void {
    if (this.skipsCheck && resolveObject(this.source) === this.given) return
    const given = (this.given = resolveObject(this.source))
    const object = given && innermostContainerOf(given)
    this.childCount = object?.children.length ?? 0
    const fingerprint = object ? fingerprintOf(object) : 0
    if (object && fingerprint === 0 && given === this.source) {
      throw new Error(
        'Sward: surface has no visible mesh in it. Pass an object that has one, or a ref or null while it loads.',
      )
    }
    if (!object || fingerprint === 0) {
      if (this.mesh) this.events.onChange()
      this.mesh = undefined
      this.object = null
      this.placed = []
      return
    }
    if (object === this.object && fingerprint === this.fingerprint && !this.isRescaled(object)) return

    // The copy has the terrain's position and rotation but not its scale, so that its units are world metres.
    const position = new Vector3()
    const rotation = new Quaternion()
    terrain.updateWorldMatrix(true, false)
    terrain.matrixWorld.decompose(position, rotation, this.scale)
    const copyToWorld = new Matrix4().compose(position, rotation, new Vector3(1, 1, 1))
    const placed = placedMeshes(object, copyToWorld.clone().invert())
    // An object of scale 0 cannot be inverted. That happens when it is animated in from nothing.
    if (object.matrixWorld.determinant() === 0) return
    this.mesh = new SurfaceCopy(placed, given!, this.knownNames)
    this.copyToObject.copy(object.matrixWorld).invert().multiply(copyToWorld)
    this.object = object
    this.placed = placed
    this.placedFingerprints = fingerprintsOf(placed, object)
    this.fingerprint = fingerprint
    this.events.onChange()
  }

  /**
   * Runs a query for one point, which calls `update`. The first of a batch checks every mesh. The others check only the
   * mesh that they hit, so that a thousand queries on a thousand meshes do not take a million steps.
   */
  queryPoint<Result>(query: (x: number, z: number) => Result, x: number, z: number): Result {
    if (this.placed.length <= FEW_MESHES) return query(x, z)
    if (!this.isInBatch) {
      this.isInBatch = true
      queueMicrotask(this.endBatch)
    } else if (this.isLastHitUnchanged()) {
      this.skipsCheck = true
      try {
        const result = query(x, z)
        if (this.isLastHitUnchanged()) return result
      } finally {
        this.skipsCheck = false
      }
    }
    return query(x, z)
  }

  /** Writes the matrix that carries the copy, and so its plants, to where the surface is now. */
  follow(terrain: Object3D, matrix: Matrix4): void {
    if (!this.object) return void matrix.identity()
    this.object.updateWorldMatrix(true, false)
    matrix.copy(terrain.matrixWorld).invert().multiply(this.object.matrixWorld).multiply(this.copyToObject)
  }

  private readonly endBatch = () => {
    this.isInBatch = false
  }

  private isLastHitUnchanged(): boolean {
    const { mesh, object } = this
    if (!mesh || !object || object.children.length !== this.childCount || this.isRescaled(object)) return false
    const piece = mesh.lastPiece
    return fingerprintOfPlaced(this.placed[piece], object) === this.placedFingerprints[piece]
  }

  private isRescaled(object: Object3D): boolean {
    object.updateWorldMatrix(true, false)
    const { x, y, z } = this.scale.setFromMatrixScale(
      this.scratch.multiplyMatrices(object.matrixWorld, this.copyToObject),
    )
    return Math.max(Math.abs(x - 1), Math.abs(y - 1), Math.abs(z - 1)) > SCALE_TOLERANCE
  }
}
