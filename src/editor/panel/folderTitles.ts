/** Leva reads a title as a path, in which these characters have a meaning. Each is replaced by a look-alike. */
const LOOKALIKES: Record<string, string> = { '.': '․', '"': '”', "'": '’', '`': '‵', '\\': '⧵', '[': '⟦', ']': '⟧' }
const ZERO_WIDTH_SPACE = '\u200b'

/** Turns names into unique titles that look the same and are safe as keys in leva. */
export function folderTitles(names: readonly string[]): string[] {
  const taken = new Set(['', 'prototype', '__levaInput', ...Object.getOwnPropertyNames(Object.prototype)])
  return names.map((name) => {
    let title = Array.from(name, (character) => LOOKALIKES[character] ?? character).join('')
    while (taken.has(title)) title += ZERO_WIDTH_SPACE
    taken.add(title)
    return title
  })
}
