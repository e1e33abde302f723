import { singleUse, type Feature } from '../../engine/Feature'

/** Plant materials count their pixels, and the ground hides, while the environment's `overdrawStep` is above 0. */
export const overdrawFeature: Feature<{ step: number }> = {
  name: 'overdraw',
  stage: 'environment',
  createRenderer: ({ environment }) => ({
    set({ uses }) {
      environment.uniforms.overdrawStep.value = (singleUse(uses, '<OverdrawView>')?.step ?? 0) / 255
    },
    dispose() {},
  }),
}
