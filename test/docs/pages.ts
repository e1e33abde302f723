import { readdirSync, readFileSync } from 'node:fs'

export const ROOT = new URL('../../', import.meta.url)

/** The text of every Markdown page, by its path from the root. */
export const PAGES = new Map(
  [...readdirSync(ROOT), ...readdirSync(new URL('docs', ROOT)).map((name) => `docs/${name}`)]
    .filter((path) => path.endsWith('.md'))
    .map((path) => [path, readFileSync(new URL(path, ROOT), 'utf8')]),
)
