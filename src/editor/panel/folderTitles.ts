/** Leva reads a title as a path, in which these characters have a meaning. Each gets one that looks like it. */
const LOOKALIKES: Record<string, string> = { '.': '․', '"': '”', "'": '’', '`': '‵', '\\': '⧵', '[': '⟦', ']': '⟧' }
const ZERO_WIDTH_SPACE = '\u200b'

/** Titles that read like the names, and that leva keeps apart and whole. */
export function folderTitles(names: readonly string[]): string[] {
  const taken = new Set(['', 'prototype', '__levaInput', ...Object.getOwnPropertyNames(Object.prototype)])
  return names.map((name) => {
    let title = Array.from(name, (character) => LOOKALIKES[character] ?? character).join('')
    while (taken.has(title)) title += ZERO_WIDTH_SPACE
    taken.add(title)
    return title
  })
}
