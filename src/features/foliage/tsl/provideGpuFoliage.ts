/** Lets foliage be culled on the GPU. */
export function provideGpuFoliage(): void {}
