import ts from 'typescript'
import { entries } from './entries.js'
import { createTypeProgram } from './typeProgram.js'

const isDeclaredIn = (folder, symbol) =>
  symbol?.declarations?.some((declaration) => declaration.getSourceFile().fileName.includes(folder)) ?? false

const isOwn = (symbol) => symbol.declarations && !isDeclaredIn('/node_modules/', symbol)

/** What a value of this type is in JSON, or 'opaque' for functions, elements and three's objects. */
function kindOf(type, checker) {
  if (type.flags & ts.TypeFlags.BooleanLike) return 'boolean'
  if (type.flags & ts.TypeFlags.NumberLike) return 'number'
  if (type.flags & ts.TypeFlags.StringLike) return type.isStringLiteral() ? 'option' : 'string'
  if (checker.isArrayLikeType(type)) return checker.isTupleType(type) ? 'tuple' : 'array'
  const isDescription = isDeclaredIn('/src/core/', type.symbol) && isOwn(type.symbol)
  return isDescription && type.getCallSignatures().length === 0 ? 'object' : 'opaque'
}

/** A `@defaultValue` as data: the whole of it, or its last resort, as in "the type's own, or 0". */
function literalOf(text) {
  const literal = text.replace(/^.*(, or|; else) /, '').replaceAll('`', '')
  const json = literal.replaceAll("'", '"').replace(/(\w+):/g, '"$1":')
  try {
    return JSON.parse(json)
  } catch {
    return undefined
  }
}

function describeProp(prop, checker) {
  const type = checker.getNonNullableType(checker.getTypeOfSymbol(prop))
  const members = type.isUnion() ? type.types : [type]
  const defaultTag = prop.getJsDocTags(checker).find(({ name }) => name === 'defaultValue')
  return {
    name: prop.name,
    description: ts.displayPartsToString(prop.getDocumentationComment(checker)),
    defaultValue: ts.displayPartsToString(defaultTag?.text),
    literalDefault: literalOf(ts.displayPartsToString(defaultTag?.text)),
    isRequired: !(prop.flags & ts.SymbolFlags.Optional),
    isCallback: members.every((member) => member.getCallSignatures().length > 0),
    // A union reads better as it is written, with its aliases.
    type: (type.isUnion() && prop.declarations[0].type?.getText()) || checker.typeToString(type),
    kinds: [...new Set(members.map((member) => kindOf(member, checker)))],
    options: members.filter((member) => member.isStringLiteral()).map(({ value }) => value),
  }
}

/** Each public component's doc comment and props, without those that it inherits from fiber. */
export function readComponents() {
  const paths = [entries.index, entries.editor]
  const program = createTypeProgram(paths)
  const checker = program.getTypeChecker()
  return paths
    .flatMap((path) => checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(path))))
    .map((exported) => (exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported))
    .filter(({ name, flags }) => /^[A-Z][a-z]/.test(name) && flags & ts.SymbolFlags.Value)
    .map((component) => {
      const [props] = checker.getTypeOfSymbol(component).getCallSignatures()[0].parameters
      return {
        name: component.name,
        description: ts.displayPartsToString(component.getDocumentationComment(checker)),
        props: (props ? checker.getTypeOfSymbol(props).getProperties() : [])
          .filter(isOwn)
          .map((prop) => describeProp(prop, checker)),
      }
    })
}
