export { DAYLIGHT, type TimeOfDay } from './daylight'
export { CanvasOverrides, Stage, type StageProps } from './Stage'
export { WALK_HINT, Walker, type WalkerProps } from './Walker'
