// These use integer arithmetic only, so that every JavaScript engine places the same plants.

/** Spreads every input bit over the whole 32-bit result. */
export function scramble(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x21f0aaad)
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97)
  return bits ^ (bits >>> 15)
}

export function hash1(seed: number, a: number): number {
  return scramble((seed + Math.imul(a + 1, 0x9e3779b1)) | 0)
}

export function hash2(seed: number, a: number, b: number): number {
  return hash1(hash1(seed, a), b)
}

export function hashText(seed: number, text: string): number {
  let bits = seed
  for (let index = 0; index < text.length; index++) bits = hash1(bits, text.charCodeAt(index))
  return bits
}

/** Maps a hash to 0..1, 1 excluded. */
export function toUnit(hash: number): number {
  return (hash >>> 0) / 4294967296
}

/** A repeatable stream of numbers in 0..1. */
export function createRandom(seed: number): () => number {
  const stream = scramble(seed)
  let index = 0
  return () => toUnit(hash1(stream, index++))
}
