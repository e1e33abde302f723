import type { Mesh } from 'three'

/** Frees a mesh and its geometry. `WebGPURenderer` keeps each mesh that it has drawn until it hears of its disposal. */
export function disposeMesh(mesh: Mesh): void {
  mesh.removeFromParent().geometry.dispose()
  // Older releases of three have no `Mesh.dispose` to send this event.
  mesh.dispatchEvent({ type: 'dispose' } as never)
}
