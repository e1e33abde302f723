import ts from 'typescript'

/** Every node inside a node of TypeScript's syntax tree. */
export function nodesOf(parent) {
  const nodes = []
  const visit = (node) => void (nodes.push(node), ts.forEachChild(node, visit))
  ts.forEachChild(parent, visit)
  return nodes
}

export const isText = (node) => ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node)
