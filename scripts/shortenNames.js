import { parseAst } from 'vite'
import { findInternalNames } from './internalNames.js'
import { sourceProgram } from './typeProgram.js'

/** In the order in which minifiers name variables, so that the two compress together. */
const LETTERS = [...'etnrisoaclufdphmgvybxwSCTEDOkAjMNPFILRzBVHUWGKqJYXZQ']
const PAIRS = LETTERS.flatMap((second) => LETTERS.map((first) => first + second))

/** Returns a function that shortens the member names in the JavaScript of one of the program's files. */
export function createShortener(program) {
  const { own, shared, taken } = findInternalNames(program)
  const [letters, pairs] = [LETTERS, PAIRS].map((names) => names.filter((name) => !taken.has(name)))
  // A name for which no short one is left stays as it is.
  const assign = (names, short) => new Map([...names].slice(0, short.length).map((name, at) => [name, short[at]]))
  const everywhere = assign(shared, pairs)

  return (code, path) => {
    if (!own.has(path)) return null
    const changes = []
    function visit(node, inClass) {
      if (typeof node !== 'object' || node === null) return
      const ownNames = node.type?.startsWith('Class') && own.get(path).get(node.id?.name)
      if (ownNames) inClass = assign(ownNames, letters)
      const rename = ({ key = node.property, computed, shorthand }, local) => {
        const short = key?.type === 'Identifier' && !computed && (local?.get(key.name) ?? everywhere.get(key.name))
        if (short) changes.push({ ...key, text: shorthand ? `${short}: ${key.name}` : short })
      }
      if (node.type === 'MemberExpression') rename(node, inClass)
      if (node.type === 'ClassBody') for (const member of node.body) rename(member, inClass)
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
