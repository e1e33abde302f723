import { readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import ts from 'typescript'
import { expect, test } from 'vitest'

/** The files that each file of a folder imports from that folder, types included. */
function importsIn(folder: string): Map<string, string[]> {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => /\.tsx?$/.test(file))
  const importsOf = (file) =>
    ts
      .preProcessFile(readFileSync(join(folder, file), 'utf8'))
      .importedFiles.flatMap(({ fileName }) =>
        files.filter((other) => other.replace(/\.tsx?$/, '') === join(dirname(file), fileName)),
      )
  return new Map(files.map((file) => [file, importsOf(file)]))
}

function findCircle(imports: Map<string, string[]>): string[] | undefined {
  const cleared = new Set()
  const visit = (file, path) => {
    if (path.includes(file)) return [...path.slice(path.indexOf(file)), file]
    if (cleared.has(file)) return undefined
    const circle = imports.get(file).reduce((found, next) => found ?? visit(next, [...path, file]), undefined)
    cleared.add(file)
    return circle
  }
  return [...imports.keys()].reduce((found, file) => found ?? visit(file, []), undefined)
}

test.each(['src/features', 'src/backends', 'src/engine'])('no imports in %s run in a circle', (folder) => {
  const imports = importsIn(folder)
  expect([...imports.values()].flat().length).toBeGreaterThan(imports.size / 2)
  expect(findCircle(imports)).toBeUndefined()
})

test('a circle is found', () => {
  expect(findCircle(new Map(Object.entries({ a: ['b'], b: ['c'], c: ['b'] })))).toEqual(['b', 'c', 'b'])
})
