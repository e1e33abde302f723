export const SPECIES = ['fern', 'flower', 'camellia', 'shrub', 'rock', 'reed']
