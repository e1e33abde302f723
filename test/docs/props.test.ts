import { existsSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { readComponents } from '../../scripts/componentProps.js'

const UNIT = /\b(metres?|degrees|radians|seconds|mebibytes|per m²|multiplies|of 255)|\d\.\.\d|\b0 (is|stands)\b/i
/** Elements, directions, identifiers, counts and colours. */
const UNITLESS = ['children', 'direction', 'seed', 'version', 'workers', 'atlas', 'color', 'tipColor', 'season']
const REACT_PROPS = ['children', 'ref']

const components = readComponents()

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

  test('gives the unit or the scale of each number', () => {
    const isMeasure = (prop) =>
      prop.kinds.some((kind) => ['number', 'tuple'].includes(kind)) && !UNITLESS.includes(prop.name)
    expect(names((prop) => isMeasure(prop) && !UNIT.test(prop.description))).toEqual([])
  })

  test('has a story with its props table', () => {
    expect(existsSync(new URL(`../../stories/components/${name}.stories.tsx`, import.meta.url))).toBe(true)
  })
})
