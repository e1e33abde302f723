/** `problem` continues a sentence that starts with the plant's name. */
export function plantError(plant: { name: string }, problem: string): Error {
  return new Error(`Sward: the plant "${plant.name}" ${problem}.`)
}
