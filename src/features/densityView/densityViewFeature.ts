import type { Feature } from '../../engine/Feature'
import { ViewWorld } from '../../streaming/ViewPlan'

/** Makes the ground show the density field of the plant that the editor is inspecting. */
export const densityViewFeature: Feature = {
  name: 'densityView',
  stage: 'environment',
  createRenderer() {
    const painted = new ViewWorld()
    return {
      set({ world, options: { inspected } }) {
        if (world.plan.plants.some(({ name }) => name === inspected)) return painted.of(world, { inspected })
      },
      dispose() {},
    }
  },
}
