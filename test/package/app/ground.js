export const GROUND = { size: 256, heightRange: [-5, 15] }
