/** For each class of draw list, the one that takes its place where the renderer has compute passes. */
export const gpuDrawLists = new Map<unknown, unknown>()

/** The components and the catalog of `sward/webgpu` call this, so that an app ships only the kernels that it uses. */
export function provideGpuDrawList<List>(List: List, GpuList: NoInfer<List>): void {
  gpuDrawLists.set(List, GpuList)
}
