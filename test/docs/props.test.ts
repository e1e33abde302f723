import { existsSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { readComponents } from '../../scripts/componentProps.js'
import { PAGES } from './pages'

const UNIT = /\b(metres?|degrees|radians|seconds|mebibytes|per m²|multiplies|of 255)|\d\.\.\d|\b0 (is|stands)\b/i
/** Elements, directions, identifiers, counts and colours. */
const UNITLESS = ['children', 'direction', 'seed', 'version', 'workers', 'atlas', 'color', 'tipColor', 'season']
const REACT_PROPS = ['children', 'ref']

/** A table of props follows a comment that names the components which take them. */
const PROPS_TABLE = /^<!-- props: (.*) -->\s+\|.*\n\|.*\n((?:\|.*\n)+)/gm

const components = readComponents()

const withoutTicks = (text) => text.replaceAll('`', '').trim()

/** Every row of the docs' tables of props, once for each component that its table names. */
const rows = [...PAGES.values()]
  .flatMap((text) => [...text.matchAll(PROPS_TABLE)])
  .flatMap(([, owners, body]) =>
    body
      .trim()
      .split('\n')
      .map((row) => row.split('|').map(withoutTicks))
      .flatMap(([, prop, stated]) => owners.split(' ').map((owner) => ({ owner, prop, stated }))),
  )

test("the docs' tables of props are of public components", () => {
  expect(new Set(rows.map(({ owner }) => owner))).toEqual(new Set(components.map(({ name }) => name)))
})

test('components and their props are found, through mapped and inherited types', () => {
  const propsOf = (component) => components.find(({ name }) => name === component).props.map(({ name }) => name)
  expect(propsOf('GrassLayer')).toEqual(expect.arrayContaining(['density', 'tipColor']))
  expect(propsOf('Terrain')).toEqual(expect.arrayContaining(['seed', 'quality', 'onReady']))
  expect(propsOf('Terrain')).not.toContain('position')
  expect(propsOf('TerrainControls')).toContain('folder')
})

describe.for(components)('$name', ({ name, description, props }) => {
  const names = (isFaulty) => props.filter(isFaulty).map((prop) => prop.name)

  test('says what it and each prop do', () => {
    expect(description).not.toBe('')
    expect(names((prop) => !prop.description)).toEqual([])
  })

  test('gives the default of each optional prop', () => {
    const needsDefault = (prop) => !prop.isRequired && !prop.isCallback && !REACT_PROPS.includes(prop.name)
    expect(names((prop) => needsDefault(prop) && !prop.defaultValue)).toEqual([])
  })

  test("has each prop once in the docs' tables, with the default of its doc comment", () => {
    const defaultOf = (prop) => (prop.isRequired ? 'required' : withoutTicks(prop.defaultValue) || 'none')
    const inDocs = rows.filter(({ owner }) => owner === name).map(({ prop, stated }) => `${prop}: ${stated}`)
    expect(inDocs.sort()).toEqual(props.map((prop) => `${prop.name}: ${defaultOf(prop)}`).sort())
  })

  test('gives the unit or the scale of each number', () => {
    const isMeasure = (prop) =>
      prop.kinds.some((kind) => ['number', 'tuple'].includes(kind)) && !UNITLESS.includes(prop.name)
    expect(names((prop) => isMeasure(prop) && !UNIT.test(prop.description))).toEqual([])
  })

  test('has a story with its props table', () => {
    expect(existsSync(new URL(`../../stories/components/${name}.stories.tsx`, import.meta.url))).toBe(true)
  })
})
