import { StorageArray } from '../../../backends/webgpu/compute/StorageArray'
import type { CameraView } from '../../../engine/view/CameraView'
import type { TreeOcclusion } from '../far/occlusion/TreeOcclusion'

const buffers = new WeakMap<CameraView, GridBuffer>()

/** A view's `OcclusionGrid` on the GPU, which the kernels of all its plants read. It is freed with the view. */
export class GridBuffer {
  readonly cells = new StorageArray('float', 1)
  private revision = -1

  static of(view: CameraView): GridBuffer {
    if (!buffers.has(view)) {
      const buffer = new GridBuffer()
      buffers.set(view, buffer)
      view.disposers.add(() => buffer.cells.dispose())
    }
    return buffers.get(view)!
  }

  update({ grid, revision }: TreeOcclusion): void {
    if (revision === this.revision || grid.isEmpty) return
    this.revision = revision
    this.cells.reserve(grid.cells.length)
    this.cells.array.set(grid.cells)
    this.cells.upload(0, grid.cells.length)
  }
}
