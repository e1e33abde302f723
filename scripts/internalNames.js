import ts from 'typescript'

const isPrivate = (node) => node.modifiers?.some(({ kind }) => kind === ts.SyntaxKind.PrivateKeyword)

export function isClassMember(node) {
  return ts.isClassLike(node.parent) || ts.isParameterPropertyDeclaration(node, node.parent)
}

export function forEachNode(parent, visit) {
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

/**
 * The private members that a class reaches through `this` alone. TypeScript keeps them from all other code.
 * A subclass is left out, since its names could collide with its parent's.
 */
function ownMembersOf(declaration) {
  const names = new Set()
  if (declaration.heritageClauses?.some(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)) return names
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
 * Finds the member names that nothing outside Sward's own classes can depend on.
 * - `own`: for each file, and each class in it, the private members that no other object's property is confused with.
 * - `shared`: the names that only classes declare. No interface, object literal, string or dependency has them, so they
 *   are in no public type and in no stored data.
 * - `taken`: every property name in the source.
 */
export function findInternalNames(program) {
  const own = new Map()
  const members = new Set()
  const kept = new Set()
  const taken = new Set()
  for (const file of program.getSourceFiles()) {
    const isSource = !file.isDeclarationFile
    if (isSource) {
      const classes = file.statements.filter((node) => ts.isClassDeclaration(node) && node.name)
      own.set(file.fileName, new Map(classes.map((node) => [node.name.text, ownMembersOf(node)])))
    }
    forEachNode(file, (node) => {
      if (isSource && ts.isStringLiteralLike(node)) kept.add(node.text)
      const name = node.name?.text
      if (!name) return
      if (isClassMember(node)) (isSource ? members : kept).add(name)
      else if (ts.isTypeElement(node) || ts.isObjectLiteralElement(node) || ts.isJsxAttribute(node)) kept.add(name)
      else if (!isSource && !ts.isParameter(node)) kept.add(name)
      else if (!ts.isPropertyAccessExpression(node)) return
      if (isSource) taken.add(name)
    })
  }
  return { own, shared: [...members].filter((name) => !kept.has(name)), taken }
}
