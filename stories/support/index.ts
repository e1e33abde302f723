export { DAYLIGHT, type TimeOfDay } from './daylight'
export { CanvasOverrides, Stage } from './Stage'
export { stageOf, StoryStage, type Story, type StoryParameters } from './Story'
export { WALK_HINT, Walker } from './Walker'

export const ORBIT_HINT = 'Drag to orbit, and scroll or pinch to come closer.'
