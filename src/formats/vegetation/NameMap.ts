import * as v from 'valibot'

/** Accepts only plain objects, since a Map or an array would silently be read as empty. */
export const nameTable = v.custom(
  (input) => typeof input === 'object' && input !== null && !(Symbol.iterator in input),
  'use an object whose keys are names',
)

/** A path's last part, without its extension. */
export function stemOf(path: string): string {
  return fileOf(path).replace(/\.\w+$/, '')
}

function fileOf(path: string): string {
  return path.split(/[\\/]/).at(-1)!
}

const fold = (name: string) => name.trim().replaceAll('\\', '/').toLowerCase()

/**
 * Looks up a file's names in an option such as `plants` or `textures`, ignoring case, and records which keys were used.
 */
export class NameMap<T> {
  private readonly entries: Map<string, [key: string, value: T]>
  private readonly used = new Set<string>()

  constructor(
    private readonly option: string,
    private readonly table: Readonly<Record<string, T>> = {},
  ) {
    this.entries = new Map(Object.entries(table).map((entry) => [fold(entry[0]), entry]))
  }

  /** The entry for the first name that has one, under its whole path, its file name or its stem. */
  get(...names: string[]): T | undefined {
    for (const form of names.flatMap((name) => [name, fileOf(name), stemOf(name)])) {
      const entry = this.entries.get(fold(form))
      if (!entry) continue
      this.used.add(entry[0])
      return entry[1]
    }
  }

  /** Returns a note for each key that was never used, since a misspelt key would otherwise be ignored silently. */
  unusedNotes(): string[] {
    return Object.keys(this.table)
      .filter((key) => !this.used.has(key))
      .map((key) => `The option ${this.option} has "${key}", which nothing in the file uses.`)
  }
}
