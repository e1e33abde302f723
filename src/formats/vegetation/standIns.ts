import type { SpeciesName } from '../../core/species'

export type BuiltIn = SpeciesName | 'grass'

/**
 * Words found in English and French names. The first match wins, so "HerbeFleur" is a flower and "shrubs/fern" a fern.
 */
const WORDS: readonly (readonly [RegExp, BuiltIn])[] = [
  [/fern|fougere|bracken|palm/, 'fern'],
  [/camell?ia/, 'camellia'],
  [/flower|fleur|daisy|poppy|tulip|blossom|coquelicot|marguerite|lavand|lavend/, 'flower'],
  [/reed|roseau|jonc|cattail|bulrush|bambo|alg[aue]|seaweed|kelp/, 'reed'],
  [/moss|mousse|lichen|mushroom|champi|fung|corail|coral/, 'moss'],
  [/lea[fv]|feuille|debris|twig|brindille|branch|litter|clover|trefle/, 'leaves'],
  [/vine|vigne|lian[ae]|ivy|lierre|root|racine/, 'vine'],
  [/grass|herb|gazon|straw|paille|foin|wheat|weed|touffe|tuft/, 'grass'],
  [/shrub|bush|buisson|arbust|tree|arbre|ronce|bramble|cact/, 'shrub'],
  [/rock|roch|stone|pierre|caillou|pebble|galet|grav[ei]|boulder|coquillage|shell/, 'rock'],
]

/** NeL's scales are meant for shapes far smaller than the built-in plants. */
export const NEL_MODEL_SCALES: Partial<Record<BuiltIn, number>> = {
  rock: 0.1,
  shrub: 0.45,
  camellia: 0.45,
  fern: 0.5,
  flower: 0.55,
  reed: 0.4,
  leaves: 0.5,
  moss: 1,
  vine: 0.6,
}

/** Returns the built-in plant that is suggested by the first of the names to contain a known word. */
export function standInFor(names: readonly string[]): BuiltIn | undefined {
  for (const name of names) {
    const plain = name.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase()
    const found = WORDS.find(([words]) => words.test(plain))
    if (found) return found[1]
  }
}
