/** Lets grass be culled on the GPU. */
export function provideGpuGrass(): void {}
