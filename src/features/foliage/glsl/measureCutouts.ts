import type { FollowedMaterial } from '../FoliageMaterials'

/** Resolves once the materials' cut-outs have been measured with the textures that they have now. */
export async function measureCutouts(materials: FollowedMaterial[] = []): Promise<void> {
  await Promise.all(materials.map(({ measuring }) => measuring))
  for (const material of materials) material.update()
  await Promise.all(materials.map(({ measuring }) => measuring))
}
