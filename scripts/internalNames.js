import ts from 'typescript'
import { isWebGPUSource } from './entries.js'

/** JavaScript itself calls these. */
const PROTOCOLS = ['next', 'return', 'throw', 'then', 'toJSON', 'toString', 'valueOf', 'length', 'handleEvent']

const isSource = (file) => !file.isDeclarationFile
const isPrivate = (node) => node.modifiers?.some(({ kind }) => kind === ts.SyntaxKind.PrivateKeyword)

const isPlainKey = (node) => ts.isTypeElement(node) || ts.isObjectLiteralElement(node) || ts.isJsxAttribute(node)

function isClassMember(node) {
  return ts.isClassLike(node.parent) || ts.isParameterPropertyDeclaration(node, node.parent)
}

function forEachNode(parent, visit) {
  ts.forEachChild(parent, (node) => {
    visit(node)
    forEachNode(node, visit)
  })
}

/** Whether a node is a `this` that stands for an instance of the class. */
function isInstance(node, declaration) {
  if (node?.kind !== ts.SyntaxKind.ThisKeyword) return false
  const bindsThis = (scope) => ts.isClassElement(scope) || (ts.isFunctionLike(scope) && !ts.isArrowFunction(scope))
  return ts.findAncestor(node, bindsThis).parent === declaration
}

/** The private members that a class reaches through `this` alone. TypeScript keeps them from all other code. */
function ownMembersOf(declaration) {
  const names = new Set()
  const parameters = declaration.members.filter(ts.isConstructorDeclaration).flatMap((node) => node.parameters)
  for (const member of [...declaration.members, ...parameters])
    if (member.name && isPrivate(member)) names.add(member.name.text)
  const keepKeys = (node) => forEachNode(node, (key) => ts.isObjectLiteralElement(key) && names.delete(key.name?.text))
  forEachNode(declaration, (node) => {
    if (ts.isPropertyAccessExpression(node) && !isInstance(node.expression, declaration)) names.delete(node.name.text)
    if (ts.isBindingElement(node) && !isInstance(node.parent.parent.initializer, declaration))
      names.delete((node.propertyName ?? node.name).text)
    if (ts.isStringLiteralLike(node)) names.delete(node.text)
    // The members of a class inside it, and the keys that an assignment unpacks, would be taken for its own.
    if (ts.isClassLike(node)) names.clear()
    if (ts.isBinaryExpression(node) && ts.isObjectLiteralExpression(node.left)) keepKeys(node.left)
    if (ts.isCallExpression(node) && node.expression.getText() === 'Object.assign') keepKeys(node)
  })
  return names
}

/**
 * Returns the declaration of a class's first ancestor in the source, or of the library's class that it extends. A class
 * and its heirs share one object. The result is undefined for a mixin, whose ancestor is known only when it runs.
 */
function rootOf(node, checker) {
  const clause = node.heritageClauses?.find(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)
  if (!clause) return node
  const { expression } = clause.types[0]
  const symbol = checker.getSymbolAtLocation(expression)
  const parent = (symbol?.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol)?.valueDeclaration
  if (parent && !isSource(parent.getSourceFile())) return parent
  return parent && ts.isClassLike(parent) ? rootOf(parent, checker) : undefined
}

/**
 * Whether code that TypeScript cannot see may use a class's members by name. Three's node system calls many methods that
 * its types leave out, and the GLSL translator looks uniforms and buffers up in the objects that it is given.
 */
function isReadByName(node, root) {
  const isWebGPUs = (declaration) => isWebGPUSource(declaration.getSourceFile().fileName)
  return !root || (isWebGPUs(node) && (isWebGPUs(root) || !isSource(root.getSourceFile())))
}

/** The name of the property that a node reads or writes, if it does. */
function usedName(node) {
  if (ts.isPropertyAccessExpression(node)) return node.name.text
  if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent)) return (node.propertyName ?? node.name).text
}

/** Whether the property that a node uses is sure to be a member of one of the source's classes. */
function usesOwnClass(node, checker) {
  const symbol = ts.isBindingElement(node)
    ? checker.getTypeAtLocation(node.parent).getProperty(usedName(node))
    : checker.getSymbolAtLocation(node.name)
  return symbol?.declarations?.every((member) => isClassMember(member) && isSource(member.getSourceFile()))
}

/** Whether code outside the source may use a member: it is inherited from, or promised to, a type that has it too. */
function isInherited(member, checker) {
  const { heritageClauses = [] } = ts.findAncestor(member.parent, ts.isClassLike)
  return heritageClauses
    .flatMap(({ types }) => types)
    .flatMap((type) => checker.getTypeAtLocation(type).getProperty(member.name.text)?.declarations ?? [])
    .some((declaration) => !isSource(declaration.getSourceFile()))
}

/**
 * Finds the member names that nothing outside Sward's own classes can depend on.
 * - `own`: each class, with its family and the private members that no other object's property is confused with.
 * - `shared`: the other names that are used on Sward's classes alone, each with those classes' families. No interface,
 *   object literal or string has them, so they are in no public type and in no stored data.
 * - `taken`: every property name in the source.
 */
export function findInternalNames(program) {
  const nodes = []
  for (const file of program.getSourceFiles().filter(isSource)) forEachNode(file, (node) => nodes.push(node))
  const checker = program.getTypeChecker()
  const own = new Map()
  for (const node of nodes.filter(ts.isClassLike)) {
    const root = rootOf(node, checker)
    const names = root ? ownMembersOf(node) : new Set()
    own.set(node, { family: root?.name?.text, names, keepsPublicNames: isReadByName(node, root) })
  }

  const members = nodes.filter((node) => node.name?.text && isClassMember(node))
  const uses = nodes.filter(usedName)
  const keys = nodes.filter((node) => isPlainKey(node) && !isClassMember(node)).map((node) => node.name?.text)
  const kept = new Set([...keys, ...nodes.filter(ts.isStringLiteralLike).map((node) => node.text), ...PROTOCOLS])
  const shared = new Map()
  for (const member of members) {
    const { family, names } = own.get(ts.findAncestor(member.parent, ts.isClassLike))
    const name = member.name.text
    if (!kept.has(name) && !names.has(name)) shared.set(name, [...(shared.get(name) ?? []), family])
  }
  // What the source itself never uses is there for someone else, as `isLOD` is for three.
  const used = new Set(uses.map(usedName))
  for (const member of members) {
    const name = member.name.text
    const { names, keepsPublicNames } = own.get(ts.findAncestor(member.parent, ts.isClassLike))
    if (keepsPublicNames && !names.has(name)) shared.delete(name)
    if (shared.has(name) && (!used.has(name) || name.length < 3 || isInherited(member, checker))) shared.delete(name)
  }
  for (const node of uses) if (shared.has(usedName(node)) && !usesOwnClass(node, checker)) shared.delete(usedName(node))
  return { own, shared, taken: new Set([...keys, ...used, ...members.map((member) => member.name.text)]) }
}
