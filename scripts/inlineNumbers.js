import ts from 'typescript'
import { sourceProgram } from './typeProgram.js'

const ARITHMETIC = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '**': (a, b) => a ** b,
}

/** The value that a module gives to the constant that an identifier names. */
function initializerOf(identifier, checker) {
  const symbol = checker.getSymbolAtLocation(identifier)
  const declaration = (symbol?.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol)
    ?.valueDeclaration
  if (!declaration || !ts.isVariableDeclaration(declaration) || declaration.name === identifier) return undefined
  const list = declaration.parent
  return list.flags & ts.NodeFlags.Const && ts.isSourceFile(list.parent.parent) ? declaration.initializer : undefined
}

/** The value of `table.key`, where `table` is an `as const` object, which nothing may write to. */
function entryOf({ expression, name }, checker) {
  const table = ts.isIdentifier(expression) && initializerOf(expression, checker)
  const properties =
    (table && ts.isAsExpression(table) && table.type.getText() === 'const' && table.expression.properties) || []
  if (!properties.every(ts.isPropertyAssignment)) return undefined
  return properties.find((property) => property.name.text === name.text)?.initializer
}

/** The number that an expression always has, or NaN. */
function valueOf(node, checker) {
  if (!node) return NaN
  if (ts.isNumericLiteral(node)) return Number(node.text)
  if (ts.isIdentifier(node)) return valueOf(initializerOf(node, checker), checker)
  if (ts.isPropertyAccessExpression(node)) return valueOf(entryOf(node, checker), checker)
  if (ts.isParenthesizedExpression(node)) return valueOf(node.expression, checker)
  if (ts.isPrefixUnaryExpression(node) && node.operator === ts.SyntaxKind.MinusToken)
    return -valueOf(node.operand, checker)
  const calculate = ts.isBinaryExpression(node) && ARITHMETIC[node.operatorToken.getText()]
  const operands = calculate ? [node.left, node.right].map((side) => valueOf(side, checker)) : [NaN]
  return operands.some(Number.isNaN) ? NaN : calculate(...operands)
}

const hasNoValues = (node) =>
  ts.isImportDeclaration(node) || ts.isExportDeclaration(node) || (ts.isTypeNode(node) && !ts.isExpression(node))

/** Whether an identifier is read as a variable, and is not the name of a declaration or of a property. */
const isRead = (node) => node.parent.name !== node && node.parent.propertyName !== node

/** A source file's text, with the values of modules' numeric constants in place of their names. */
export function withNumbersInlined(file, checker) {
  let [text, end] = ['', 0]
  function visit(node) {
    if (hasNoValues(node)) return
    const isName = ts.isPropertyAccessExpression(node) || (ts.isIdentifier(node) && isRead(node))
    const value = isName ? valueOf(node, checker) : NaN
    // A long number, such as a third, takes more room than a name. A zero would lose its sign as text.
    if (!Number.isFinite(value) || String(value).length > 10 || Object.is(value, -0))
      return void ts.forEachChild(node, visit)
    // The source has no semicolons, so a parenthesis that starts a statement would call the line before it.
    const statement = ts.findAncestor(node, ts.isExpressionStatement)
    if (statement?.getStart() === node.getStart()) return
    text += `${file.text.slice(end, node.getStart())}(${value})`
    end = node.end
  }
  visit(file)
  return text + file.text.slice(end)
}

/** Minifiers keep a variable for most numeric constants, and its name compresses worse than the number does. */
export function inlineNumbers() {
  return {
    name: 'sward:inline-numbers',
    enforce: 'pre',
    transform(code, id) {
      const file = sourceProgram().getSourceFile(id)
      // Other plugins replace some modules, such as those that the worker shares.
      return file?.text === code ? withNumbersInlined(file, sourceProgram().getTypeChecker()) : null
    },
  }
}
