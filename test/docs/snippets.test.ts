import { fileURLToPath } from 'node:url'
import ts from 'typescript'
import { expect, test } from 'vitest'
import { createTypeProgram } from '../../scripts/typeProgram.js'
import { PAGES, ROOT } from './pages'

const root = fileURLToPath(ROOT).replaceAll('\\', '/')
const FENCE = /^ *```(ts|tsx|typescript)\b.*\n([^]*?)^ *```/gm

function snippetsOf(page, text) {
  return [...text.matchAll(FENCE)].map(({ 1: language, 2: code, index }) => {
    const line = text.slice(0, index).split('\n').length
    return { page, line, code, path: `${root}${page}.${line}.${language === 'tsx' ? 'tsx' : 'ts'}` }
  })
}

const snippets = [...PAGES].flatMap(([page, text]) => snippetsOf(page, text))
const [faulty] = snippetsOf(
  'faulty.md',
  '```tsx\nimport { Wind } from \'sward\'\nconst wind = <Wind strength="1" />\n```',
)

const texts = new Map([...snippets, faulty].map(({ path, code }) => [path, code]))
const program = createTypeProgram([...texts.keys()], texts, {
  // A snippet may name a result just to show it.
  noUnusedLocals: false,
  moduleDetection: ts.ModuleDetectionKind.Force,
  types: ['vite/client', 'node'],
})

function errorsIn({ page, line, path }) {
  const file = program.getSourceFile(path)
  return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)].map(
    ({ start, messageText }) =>
      `${page}:${line + 1 + file.getLineAndCharacterOfPosition(start).line} ${ts.flattenDiagnosticMessageText(messageText, '\n')}`,
  )
}

test('snippets are found, and a wrong prop is reported with its line', () => {
  expect(snippets.length).toBeGreaterThan(10)
  expect(errorsIn(faulty)).toEqual(["faulty.md:3 Type 'string' is not assignable to type 'number'."])
})

test.for(snippets)('the snippet in $page at line $line type-checks', (snippet) => {
  expect(errorsIn(snippet)).toEqual([])
})
