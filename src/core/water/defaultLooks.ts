const FRESH = { color: '#17414a', clarity: 4 }

export const DEFAULT_LOOKS = { sea: { color: '#0b3d5c', clarity: 6 }, lake: FRESH, river: FRESH }
