const FRESH = { color: '#15383a', clarity: 3 }

export const DEFAULT_LOOKS = { sea: { color: '#0b3d5c', clarity: 6 }, lake: FRESH, river: FRESH }
