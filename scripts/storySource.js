import { existsSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import ts from 'typescript'

/** A file's stand-in, if it has one, comes before the file itself. */
const ENDINGS = ['.standIn.tsx', '.standIn.ts', '.tsx', '.ts', '/index.ts']

/** A program of one story file and the files that it imports by path. Packages are not read, which keeps it quick. */
function createStoryProgram(path) {
  const options = { noLib: true, types: [], jsx: ts.JsxEmit.Preserve, target: ts.ScriptTarget.ESNext }
  const host = ts.createCompilerHost(options, true)
  host.resolveModuleNameLiterals = (literals, importer) =>
    literals.map(({ text }) => {
      const candidates = text.startsWith('.') ? ENDINGS.map((ending) => resolve(dirname(importer), text + ending)) : []
      const found = candidates.find(existsSync)
      return { resolvedModule: found && { resolvedFileName: found, extension: found.slice(found.lastIndexOf('.')) } }
    })
  return ts.createProgram([path], options, host)
}

function identifiersIn(node) {
  if (ts.isIdentifier(node)) return [node]
  return ts.isJSDoc(node) ? [] : node.getChildren().flatMap(identifiersIn)
}

function symbolOf(identifier, checker) {
  return ts.isShorthandPropertyAssignment(identifier.parent)
    ? checker.getShorthandAssignmentValueSymbol(identifier.parent)
    : checker.getSymbolAtLocation(identifier)
}

/** The imports from packages, and the top-level declarations, that a piece of code needs, however indirectly. */
function dependenciesOf(root, checker) {
  const imports = new Map()
  const seen = new Set([ts.findAncestor(root, ({ parent }) => ts.isSourceFile(parent))])
  const declarations = []

  function follow(symbol) {
    const declaration = symbol?.declarations?.[0]
    const statement = ts.findAncestor(declaration, ({ parent }) => parent !== undefined && ts.isSourceFile(parent))
    if (!statement) return
    if (ts.isImportDeclaration(statement)) {
      const from = statement.moduleSpecifier.text
      if (from.startsWith('.')) return follow(checker.getAliasedSymbol(symbol))
      const names = imports.get(from) ?? new Set()
      return imports.set(from, names.add((statement.importClause.isTypeOnly ? 'type ' : '') + declaration.getText()))
    }
    if (seen.has(statement)) return
    seen.add(statement)
    visit(statement)
    const text = statement.getFullText().replace(/^export /m, '')
    declarations.push(text.replace(/^ *\/\/ eslint-.*\n/gm, '').trim())
  }
  const visit = (node) => identifiersIn(node).forEach((identifier) => follow(symbolOf(identifier, checker)))

  visit(root)
  return { imports: [...imports].map(([from, names]) => [from, [...names]]), declarations }
}

/** The JSX of a `render` function as text, with a gap wherever it reads the story's arguments. */
function sceneOf({ parameters: [parameter], body }, checker) {
  const named = parameter?.name.elements?.filter(({ dotDotDotToken }) => !dotDotDotToken) ?? []
  const gaps = identifiersIn(body).flatMap((identifier) => {
    const declaration = symbolOf(identifier, checker)?.valueDeclaration
    if (!parameter || ts.findAncestor(declaration, ts.isParameter) !== parameter) return []
    const { parent, text: arg } = identifier
    if (ts.isJsxSpreadAttribute(parent)) return { node: parent, gap: { except: named.map(({ name }) => name.text) } }
    if (!named.includes(declaration)) throw new Error(`Spread ${arg} into an element, or destructure it.`)
    if (ts.isJsxExpression(parent) && ts.isJsxAttribute(parent.parent))
      return { node: parent.parent, gap: { arg, attribute: parent.parent.name.getText() } }
    return { node: identifier, gap: { arg }, before: ts.isShorthandPropertyAssignment(parent) ? `${arg}: ` : '' }
  })

  const jsx = ts.isParenthesizedExpression(body) ? body.expression : body
  // The canvas around the scene makes a fragment needless.
  let [position, end] = ts.isJsxFragment(jsx) ? [jsx.children.pos, jsx.children.end] : [jsx.getStart(), jsx.end]
  const { text } = body.getSourceFile()
  const parts = []
  for (const { node, gap, before = '' } of gaps) {
    parts.push(text.slice(position, node.getStart()) + before, gap)
    position = node.end
  }
  return [...parts, text.slice(position, end)]
}

/** The `StorySource` (see .storybook/shownCode.ts) of each story in a file, and the files that they were read from. */
export function readStorySources(path) {
  const program = createStoryProgram(path)
  const checker = program.getTypeChecker()
  const stories = checker
    .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(path)))
    .filter(({ name }) => name !== 'default')
    .map(({ name, valueDeclaration }) => {
      const render = valueDeclaration.initializer.properties.find(({ name }) => name?.text === 'render')?.initializer
      if (!render || !ts.isArrowFunction(render) || ts.isBlock(render.body))
        throw new Error(`The story ${name} in ${path} needs a render of its own, in the form (args) => <JSX />.`)
      return [name, { scene: sceneOf(render, checker), ...dependenciesOf(render.body, checker) }]
    })
  return { stories, files: program.getSourceFiles().map(({ fileName }) => fileName) }
}

/** A Vite plugin that gives each story its own source, as `parameters.source`. */
export function storySource() {
  return {
    name: 'story-source',
    transform: {
      filter: { id: /\.stories\.tsx$/ },
      handler(code, path) {
        const { stories, files } = readStorySources(path)
        for (const file of files) if (file !== path) this.addWatchFile(file)
        const lines = stories.map(
          ([name, source]) => `${name}.parameters = { ...${name}.parameters, source: ${JSON.stringify(source)} };`,
        )
        return { code: [code, ...lines].join('\n'), map: null }
      },
    },
  }
}
