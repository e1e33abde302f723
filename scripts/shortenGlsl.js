import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname } from 'node:path'
import { fileURLToPath } from 'node:url'
import ts from 'typescript'
import { isWebGPUSource } from './entries.js'
import { isText, nodesOf } from './syntax.js'

const TYPE = String.raw`\b(?:void|bool|u?int|float|[biu]?vec\d|mat\d|[A-Z][a-z]\w+)`
const FUNCTION_START = RegExp(String.raw`${TYPE} \w+\([^()]*\)\s*\{`, 'g')
const CONSTANT = /\bconst (?:float|int) (\w+) = ([\d.]+);/g
const PROTOTYPE = RegExp(String.raw`(${TYPE} \w+)\([^()]*\);`, 'g')
const STRUCT_BODY = /(?<=\bstruct \w+\s*\{)[^}]*/g
/** In lower case, since a user's shader may have a macro with a capital for its name. */
const LETTERS = [...'etnrosaclufdphmgvybxwkjqz']
const SHORT_NAMES = ['', 0, 1, 2, 3].flatMap((digit) => LETTERS.map((letter) => letter + digit))

const all = (text, pattern) => [...text.matchAll(RegExp(pattern, 'g'))].map((match) => match[1] ?? match[0])
const wordsOf = (text) => all(text, /\w+/)

export const withoutComments = (glsl) => glsl.replace(/\\\r?\n/g, '').replace(/\/\/.*|\/\*[^]*?\*\//g, ' ')

/** Splits GLSL into what lies between its functions, at even indices, and the functions, at odd ones. */
function splitAtFunctions(glsl) {
  const pieces = []
  let end = 0
  for (const { 0: header, index } of glsl.matchAll(FUNCTION_START)) {
    pieces.push(glsl.slice(end, index))
    end = index + header.length
    for (let depth = 1; depth > 0; end++) {
      if (end === glsl.length) throw new Error(`The braces of "${header}" do not match. Close them in each #if branch.`)
      depth += { '{': 1, '}': -1 }[glsl[end]] ?? 0
    }
    pieces.push(glsl.slice(index, end))
  }
  return [...pieces, glsl.slice(end)]
}

/** The words that macros take from the code around their uses. */
const wordsOfMacros = (glsl) =>
  [...glsl.matchAll(/#\s*define (\w+)(\([^()]*\))?(.*)/g)].flatMap(([, name, parameters = '', body]) =>
    wordsOf(`${name} ${body}`).filter((word) => !wordsOf(parameters).includes(word)),
  )

/** Gives the fields of structs short names. Those in `kept` stay, and so do those that look like swizzles. */
function chooseFields(glsl, kept) {
  const structs = all(glsl, STRUCT_BODY).map((body) => all(body, /(\w+);/))
  const short = new Map()
  for (const name of new Set(structs.flat())) {
    if (kept.has(name) || /^[xyzwrgbastpq]{1,4}$/.test(name)) continue
    const siblings = structs.filter((fields) => fields.includes(name)).flat()
    const isFree = (candidate) => siblings.every((field) => (short.get(field) ?? field) !== candidate)
    short.set(name, SHORT_NAMES.find(isFree))
  }
  return short
}

/** The constants that are plain numbers, and whose names nothing else declares or needs. */
function findConstants(glsl, otherWords) {
  const directives = new Set(all(glsl, /#.*/).flatMap(wordsOf))
  const isOwn = (name) => all(glsl, String.raw`${TYPE} ${name}\b`).length === 1 && !directives.has(name)
  const constants = [...glsl.matchAll(CONSTANT)].map(([, name, value]) => [name, value])
  return new Map(constants.filter(([name]) => isOwn(name) && !otherWords.has(name)))
}

/** Gives short names to the functions and structs that only `glsl` names. They start as a user's names seldom do. */
function chooseGlobals(glsl, otherWords) {
  const declared = [...all(glsl, String.raw`${TYPE} (\w+)\([^()]*\)\s*\{`), ...all(glsl, /\bstruct (\w+)/)]
  const names = [...new Set(declared)].filter((name) => !otherWords.has(name) && name !== 'main')
  return new Map(names.slice(0, SHORT_NAMES.length).map((name, index) => [name, `S_${SHORT_NAMES[index]}`]))
}

/**
 * Returns a function that shortens the names of locals, functions, structs and their fields in one of `files`,
 * and puts constants' values in place of their names.
 * `otherCode` has the GLSL that they are compiled with: three's, and the strings that put them together.
 * `boundNames` are those by which TypeScript may call or replace a function, or fill in a struct, and they stay.
 */
export function createGlslShortener(files, otherCode, boundNames = []) {
  const own = withoutComments(files.join('\n'))
  const fields = chooseFields(own, new Set([...all(otherCode, /\.(\w+)/), ...boundNames]))
  const outsideFunctions = splitAtFunctions(own).filter((_, index) => index % 2 === 0)
  // A local that hides a global may share its function with it, and a macro may name any local.
  const inMacros = new Set(wordsOfMacros(own))
  const kept = new Set([
    ...wordsOf(outsideFunctions.join(' ').replace(STRUCT_BODY, '').replace(/#.*/g, '').replace(PROTOTYPE, '$1')),
    ...inMacros,
    ...all(otherCode, /\b(?:uniform|attribute|varying) [\w ]*?(\w+)\s*[;[]/),
  ])
  const otherWords = new Set(wordsOf(otherCode))
  const namedOutside = new Set([...otherWords, ...boundNames])
  const globals = chooseGlobals(own, namedOutside)
  const constants = findConstants(own, namedOutside)

  function shortenLocals(code) {
    // Three's chunks read locals of the function that includes them.
    const isThrees = (name) => code.includes('#include') && otherWords.has(name)
    const words = new Set([...wordsOf(code), ...all(own, /#\s*define (\w+)/)])
    const free = SHORT_NAMES.filter((name) => !words.has(name))
    // A parameter hides a global in the whole function.
    const parameters = code.includes('#include') ? [] : all(code.slice(0, code.indexOf('{')), /(\w+)\s*[,)]/)
    const isKept = (name) => (parameters.includes(name) ? inMacros : kept).has(name)
    const locals = [...new Set(all(code, String.raw`${TYPE} (\w\w+)`))].filter(
      (name) => !isKept(name) && !isThrees(name) && !RegExp(String.raw`\b${name}\s*\(`).test(code),
    )
    return code.replace(/#.*|(?<![\w.])\w+/g, (word) => free[locals.indexOf(word)] ?? word)
  }

  const inlineConstants = (code) =>
    code
      .replace(CONSTANT, (line, name) => (constants.has(name) ? '' : line))
      .replace(/\w+/g, (word) => constants.get(word) ?? word)
  const shortField = (name) => fields.get(name) ?? name
  return (source) =>
    splitAtFunctions(inlineConstants(withoutComments(source)))
      .map((piece, index) => (index % 2 ? shortenLocals(piece) : piece))
      .join('')
      .replace(STRUCT_BODY, (body) => body.replace(/\w+(?=;)/g, shortField))
      .replace(/(?<=\.)\w+/g, shortField)
      .replace(/\w+/g, (word) => globals.get(word) ?? word)
}

const parse = (code) => nodesOf(ts.createSourceFile('code.ts', code, ts.ScriptTarget.Latest))

/** The text of every string and template in some JavaScript or TypeScript. */
const stringsOf = (code) => parse(code).flatMap((node) => (isText(node) ? node.text : []))

/** Every name in some TypeScript that can reach the GLSL translator: a string that is one word, a key or a property. */
export function boundNamesOf(code) {
  return parse(code).flatMap((node) => {
    if (isText(node)) return /^\w+$/.test(node.text) ? node.text : []
    const isProperty =
      ts.isObjectLiteralElement(node) || ts.isPropertyAccessExpression(node) || ts.isBindingElement(node)
    return (isProperty && (node.propertyName ?? node.name)?.text) || []
  })
}

/** The shortener for Sward's own shaders. */
export function readGlslShortener() {
  const read = (path) => readFileSync(path, 'utf8')
  const paths = ts.sys.readDirectory(fileURLToPath(new URL('../src', import.meta.url)), ['.glsl', '.ts'])
  // The shaders that every app loads come first, and so get the shortest names.
  const files = paths.filter((path) => path.endsWith('.glsl')).sort((a, b) => isWebGPUSource(a) - isWebGPUSource(b))
  const scripts = paths.filter((path) => path.endsWith('.ts'))
  const three = `${dirname(createRequire(import.meta.url).resolve('three'))}/three.module.js`
  const others = [three, ...scripts.filter((path) => /\/(glsl|webgl)\//.test(path) || isWebGPUSource(path))]
  const boundNames = scripts.filter(isWebGPUSource).map(read).flatMap(boundNamesOf)
  return createGlslShortener(files.map(read), others.map(read).flatMap(stringsOf).join('\n'), boundNames)
}
