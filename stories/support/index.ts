export { CanvasOverrides, Stage } from './Stage'
export { stageOf, StoryStage, type Story, type StoryParameters } from './Story'

export const WALK_HINT =
  'W A S D or the arrows to walk, Shift to run, drag to look. By touch, drag on the left to walk and on the right to look.'
export const ORBIT_HINT = 'Drag to orbit, and scroll or pinch to come closer.'
