import { parseAst } from 'vite'
import { findInternalNames } from './internalNames.js'
import { sourceProgram } from './typeProgram.js'

/** In the order in which minifiers name variables, so that the two compress together. */
const LETTERS = [...'etnrisoaclufdphmgvybxwSCTEDOkAjMNPFILRzBVHUWGKqJYXZQ']
const SHORT_NAMES = [...LETTERS, ...LETTERS.flatMap((second) => LETTERS.map((first) => first + second))]

/** Gives each internal name the first short one that no other member of the same objects has. */
function chooseNames({ own, shared, taken }) {
  const used = new Set()
  function choose(families) {
    const short = SHORT_NAMES.find((name) => !taken.has(name) && !families.some((one) => used.has(`${one}.${name}`)))
    for (const family of families) used.add(`${family}.${short}`)
    return short
  }
  const byClass = new Map()
  for (const [node, { family, names }] of own) {
    const key = `${node.getSourceFile().fileName} ${node.name?.text}`
    if (node.name) byClass.set(key, new Map([...names].map((name) => [name, choose([family])])))
  }
  return { byClass, everywhere: new Map([...shared].map(([name, families]) => [name, choose(families)])) }
}

/** The fields that a class declares without a value, and that its constructor assigns whatever happens. */
function needlessFields(members) {
  const statements = members.find(({ kind }) => kind === 'constructor')?.value.body.body ?? []
  const assigned = statements
    .map(({ expression }) => expression?.operator === '=' && expression.left)
    .filter((target) => target?.object?.type === 'ThisExpression' && !target.computed)
    .map(({ property }) => property.name)
  return members.filter((field) => field.value === null && !field.static && assigned.includes(field.key.name))
}

/** Returns a function that shortens the classes and their members' names in the JavaScript of a source file. */
export function createShortener(program) {
  const { byClass, everywhere } = chooseNames(findInternalNames(program))
  return (code, path) => {
    if (program.getSourceFile(path)?.isDeclarationFile !== false) return null
    const changes = []
    function visit(node, inClass) {
      if (typeof node !== 'object' || node === null) return
      if (/^Class(Declaration|Expression)/.test(node.type)) inClass = byClass.get(`${path} ${node.id?.name}`)
      const rename = ({ key = node.property, computed, shorthand }, local) => {
        const short = key?.type === 'Identifier' && !computed && (local?.get(key.name) ?? everywhere.get(key.name))
        if (short) changes.push({ ...key, text: shorthand ? `${short}: ${key.name}` : short })
      }
      if (node.type === 'MemberExpression') rename(node, inClass)
      if (node.type === 'ClassBody') {
        const needless = needlessFields(node.body)
        for (const member of node.body)
          if (needless.includes(member)) changes.push({ ...member, text: '' })
          else rename(member, inClass)
      }
      if (node.type === 'ObjectPattern') for (const property of node.properties) rename(property, inClass)
      for (const child of Object.values(node)) visit(child, inClass)
    }
    visit(parseAst(code))
    return changes
      .sort((a, b) => b.start - a.start)
      .reduce((result, { start, end, text }) => result.slice(0, start) + text + result.slice(end), code)
  }
}

let shorten

/** Minifiers leave property names alone, since they cannot know which ones are internal. */
export function shortenNames() {
  return {
    name: 'sward:shorten-names',
    enforce: 'post',
    transform: (code, id) => (shorten ??= createShortener(sourceProgram()))(code, id),
  }
}
