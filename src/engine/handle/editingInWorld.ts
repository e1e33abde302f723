import { Euler, Matrix4, Quaternion, Vector3 } from 'three'
import { validate } from '../../core/description/fields'
import { validateRegion } from '../../core/description/validateRegion'
import { brushPoint, brushSchema, paintSchema } from '../../core/edits/editSchema'
import type { BrushOptions, BrushPoint, Editing } from '../../core/edits/editTypes'
import type { Colliders, HeightfieldData } from '../../core/ground/colliders'
import type { Region } from '../../core/region'
import type { LiveLandscape } from '../landscape/LiveLandscape'
import type { GroundTransform } from './GroundTransform'
import { withThreeColor } from './withThreeColor'

export interface WorldColliders extends Colliders {
  /** The ground's finest cells that reach the region; undefined where there is no ground yet. Throws on a surface. */
  heightfield(region: Region): (HeightfieldData & { rotation?: [x: number, y: number, z: number] }) | undefined
}

/**
 * Creates the editing and collider methods in world space. `current` brings the landscape and `transform` up to date.
 */
export function editingInWorld(
  { edits }: LiveLandscape,
  current: () => LiveLandscape,
  transform: GroundTransform,
): Editing & WorldColliders {
  const { toWorld, toGround, point } = transform
  const ready = (method: string) => current().ready(method)
  /** Returns the edits after any change of the `edits` prop has been applied. */
  const history = () => current().edits

  function groundPoint(at: BrushPoint): BrushPoint {
    const { landscape } = current()
    if (transform.isIdentity) return at
    if (at.length === 3) return point.fromArray(at).applyMatrix4(toGround).toArray()
    transform.drop(landscape, at[0], at[1])
    return [point.x, point.z]
  }

  function groundBrush<Brush extends BrushOptions>(brush: Brush): Brush {
    const { x, y, z } = new Vector3().setFromMatrixScale(toWorld)
    const { radius, amount = 1, level } = brush
    const groundLevel = level === undefined ? undefined : (level - toWorld.elements[13]) / y
    return { ...brush, radius: radius / Math.sqrt(x * z), amount: amount / y, level: groundLevel }
  }

  /** Masks change no heights, so colliders do not wait for them. */
  function colliderOf<Method extends keyof Colliders>(method: Method, region: Region) {
    const { ground: landscape, world } = current()
    validateRegion(region, method)
    if (!landscape) return undefined
    const own = transform.isIdentity ? region : transform.groundRegion(region, world!.ground)
    return landscape[method](own) as ReturnType<Colliders[Method]>
  }

  return {
    paint(given) {
      const options = withThreeColor(given)
      const landscape = ready('paint')
      validate(paintSchema, options, "paint's argument")
      const brush = groundBrush(options)
      landscape.paint(
        brush.path ? { ...brush, path: brush.path.map(groundPoint) } : { ...brush, at: groundPoint(brush.at) },
      )
    },

    beginStroke(given) {
      const brush = withThreeColor(given)
      const landscape = ready('beginStroke')
      validate(brushSchema, brush, "beginStroke's argument")
      const stroke = landscape.beginStroke(groundBrush(brush))
      return {
        ...stroke,
        extend(at, pressure) {
          validate(brushPoint, at, "the stroke's point")
          stroke.extend(groundPoint(at), pressure)
        },
      }
    },

    removePlant: (id) => ready('removePlant').removePlant(id),
    restorePlant: (id) => ready('restorePlant').restorePlant(id),
    undo: () => history().undo(),
    redo: () => history().redo(),
    canUndo: () => history().canUndo(),
    canRedo: () => history().canRedo(),
    saveEdits: () => (history().isOutdated ? ready('saveEdits') : current().landscape)?.saveEdits() ?? edits.save(),
    onEdit: (listener) => edits.onEdit(listener),
    applyEdit: (edit) => history().applyEdit(edit),
    unappliedEdits: () => ready('unappliedEdits').unappliedEdits(),

    heightfield(region) {
      const collider = colliderOf('heightfield', region)
      if (!collider || transform.isIdentity) return collider
      const [rows, columns, heights, size] = collider.args
      const scale = new Vector3()
      const rotation = new Quaternion()
      toWorld.decompose(point, rotation, scale)
      const isSheared = new Matrix4()
        .compose(point, rotation, scale)
        .elements.some((value, index) => Math.abs(value - toWorld.elements[index]) > 1e-6)
      if (isSheared || scale.x < 0)
        throw new Error('Sward: a mirrored or sheared terrain has no heightfield. Use trimesh(region).')
      const { x, y, z } = new Euler().setFromQuaternion(rotation)
      return {
        args: [rows, columns, heights, { x: size.x * scale.x, y: scale.y, z: size.z * scale.z }],
        position: point.fromArray(collider.position).applyMatrix4(toWorld).toArray(),
        rotation: [x, y, z],
      }
    },

    trimesh(region) {
      const mesh = colliderOf('trimesh', region)
      if (!mesh) return undefined
      const [vertices, indices] = mesh.args
      for (let at = 0; at < vertices.length; at += 3)
        point.fromArray(vertices, at).applyMatrix4(toWorld).toArray(vertices, at)
      if (toWorld.determinant() < 0) indices.reverse()
      return mesh
    },
  }
}
