import type { LayerProps } from './types'

export const LAYER_PRESETS = ['soil', 'rock', 'scree', 'gravel', 'sand', 'mud', 'snow', 'litter'] as const

export const LAYER_MAPS = ['map', 'displacementMap', 'normalMap', 'roughnessMap', 'aoMap'] as const

export function isTextured(layer: LayerProps): boolean {
  return layer.preset !== undefined || LAYER_MAPS.some((prop) => layer[prop] !== undefined)
}

/** Whether the layer is drawn on the ground. One that is not only places and hides plants. */
export function isPainted(layer: LayerProps): boolean {
  return layer.color !== undefined || isTextured(layer)
}
