import ts from 'typescript'

/** What a source file takes from other source files at run time, as `{ path, name, local }`. */
function importsOf(file, program) {
  const resolve = ({ text }) => {
    const { resolvedModule } = ts.resolveModuleName(text, file.fileName, program.getCompilerOptions(), ts.sys)
    return resolvedModule?.isExternalLibraryImport ? undefined : resolvedModule?.resolvedFileName
  }
  return file.statements.flatMap(({ moduleSpecifier, importClause, exportClause, isTypeOnly }) => {
    const path = moduleSpecifier && !isTypeOnly && !importClause?.isTypeOnly && resolve(moduleSpecifier)
    if (!path) return []
    const named = (importClause?.namedBindings ?? exportClause)?.elements
    if (!named || importClause?.name) return { path }
    return named
      .filter((item) => !item.isTypeOnly)
      .map(({ name, propertyName = name }) => ({ path, name: propertyName.text, local: name.text }))
  })
}

/**
 * Splits the modules that a worker imports into parts, by which of its imports need them. The first part has all that
 * the `required` imports need. Each part is listed after those that it imports, and has:
 * - `paths`: its modules;
 * - `exports`: what any module outside it imports from it;
 * - `imports`: what it takes from other parts;
 * - `provides`: the worker's other imports that lie in it.
 */
export function splitIntoParts(program, worker, required) {
  const sources = program.getSourceFiles().filter((file) => !file.isDeclarationFile)
  const imports = new Map(sources.map((file) => [file.fileName, importsOf(file, program)]))
  function reach(paths) {
    const found = new Set(paths)
    for (const path of found) for (const item of imports.get(path)) found.add(item.path)
    return found
  }

  const optional = imports.get(worker).filter(({ path }) => !required.includes(path))
  const base = reach(required)
  const reaches = optional.map(({ path }) => reach([path]))
  const groups = new Map()
  for (const path of new Set(reaches.flatMap((found) => [...found]))) {
    const users = reaches.flatMap((found, index) => (found.has(path) ? index : [])).join()
    if (!base.has(path)) groups.set(users, [...(groups.get(users) ?? []), path])
  }
  // A part can only import those that more of the worker's imports need.
  const sorted = [...groups].sort(([a], [b]) => b.split(',').length - a.split(',').length)

  const unique = (items) => [...new Map(items.map((item) => [`${item.path} ${item.name}`, item])).values()]
  return [[...base], ...sorted.map(([, paths]) => paths)].map((paths) => {
    const isInside = ({ path }) => paths.includes(path)
    const exports = unique([...imports].flatMap(([path, items]) => (isInside({ path }) ? [] : items.filter(isInside))))
    const unnamed = exports.find(({ name }) => !name)
    if (unnamed) throw new Error(`${unnamed.path} is shared with the tile worker. Import from it by name only.`)
    const taken = unique(paths.flatMap((path) => imports.get(path).filter((item) => !isInside(item))))
    return { paths, exports, imports: taken, provides: optional.filter(isInside) }
  })
}
