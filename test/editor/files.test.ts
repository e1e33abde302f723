import fc from 'fast-check'
import { createLandscape } from 'sward/core'
import { Mesh, Texture, Uniform } from 'three'
import ts from 'typescript'
import { expect, onTestFinished, test, vi } from 'vitest'
import { exportJson, exportJsx } from '../../src/editor/files/exporting'
import { importEdits, importLandscape } from '../../src/editor/files/importing'
import { WIND } from '../../src/editor/state/Draft'
import { change, duplicate } from '../../src/editor/state/commands'
import { MEADOW, openEditor, plant, REGION } from './support'

/** Compiles and runs the JSX, and reads the elements back as a description. */
function run(jsx: string) {
  const compilerOptions = { jsx: ts.JsxEmit.React, jsxFactory: 'h', target: ts.ScriptTarget.ESNext }
  const { outputText, diagnostics } = ts.transpileModule(`const tree = ${jsx}`, {
    compilerOptions,
    fileName: 'a.tsx',
    reportDiagnostics: true,
  })
  expect(diagnostics).toEqual([])
  const tags = {
    Terrain: 'terrain',
    TerrainLayer: 'layer',
    Wind: 'wind',
    GrassLayer: 'grass',
    Foliage: undefined,
    Scatter: 'scatter',
  }
  const h = (kind, props, ...children) => ({ kind, props, children })
  const { props, children } = new Function('h', ...Object.keys(tags), `${outputText}; return tree`)(
    h,
    ...Object.values(tags),
  )
  const layers = children
    .filter(({ kind }) => kind === 'layer')
    .map((layer) => ({ ...layer.props, plants: layer.children.map(({ kind, props }) => ({ kind, ...props })) }))
  return { description: { ...props, layers }, wind: children.find(({ kind }) => kind === 'wind')?.props }
}

const AWKWARD = [
  '"',
  "'",
  '`${a}`',
  '\\',
  '{}',
  '</script>',
  '<!--',
  '&amp;',
  '*/',
  '\n',
  '\u2028',
  '  ',
  '\ud800',
  '🌿',
  '__proto__',
  '" />',
]

test('exported JSX compiles to the same landscape, whatever the names contain', async () => {
  const piece = fc.oneof(fc.constantFrom(...AWKWARD), fc.string({ unit: 'binary', minLength: 1 }))
  const name = fc.array(piece, { minLength: 1, maxLength: 4 }).map((parts) => parts.join(''))
  const examples = AWKWARD.map((text) => [text])
  await fc.assert(
    fc.asyncProperty(name, async (name) => {
      const plants = [
        { name, type: 'rock' },
        { kind: 'grass', name: `${name}!`, density: 1, avoid: [name] },
        { kind: 'scatter', name: `${name}?` },
      ]
      const layers = [{ name, rule: { height: [-Infinity, 5] }, plants }]
      const { editor, terrain } = await openEditor({ ...MEADOW, layers })
      editor.execute(change(WIND, { strength: 1.5 }))
      terrain.paint({ target: name, at: [0, 0], radius: 4 })
      const { text } = exportJsx(editor.terrain)
      const { description, wind } = run(text)
      const pasted = createLandscape(description)
      expect(pasted.toJSON()).toEqual(terrain.toJSON())
      expect(pasted.plantsIn(name, REGION)).toEqual(terrain.plantsIn(name, REGION))
      expect(wind).toEqual({ strength: 1.5 })
      expect(text).not.toMatch(/<\/script|<!--/)
    }),
    { seed: 1, numRuns: 50, examples },
  )
})

test('JSX holds a shader, and marks the texture in a uniform', async () => {
  const shader = {
    uniforms: { radius: new Uniform(3), scorch: new Uniform(new Texture()) },
    color: 'color *= radius;\n',
  }
  const { editor } = await openEditor({ layers: [{ plants: [{ kind: 'grass', emissive: [4, 2, 0], shader }] }] })
  const { text, caveat } = exportJsx(editor.terrain)
  const saved = { emissive: [4, 2, 0], shader: { uniforms: { radius: { value: 3 } }, color: shader.color } }
  expect(run(text).description.layers[0].plants[0]).toMatchObject(saved)
  expect(caveat).toMatch(/scorch/)
})

test('what no file can hold is marked in JSX, and named when JSON is refused', async () => {
  const { editor } = await openEditor({
    height: () => 1,
    layers: [{ plants: [{ name: 'post', model: new Mesh() }] }],
  })
  const { text, caveat } = exportJsx(editor.terrain)
  expect(run(text).description.layers[0].plants[0].name).toBe('post')
  expect(text).toContain('model={undefined /* yours */}')
  expect(caveat).toMatch(/height, model/)
  expect(() => exportJson(editor.terrain)).toThrow(/plants\[0\]\.model/)
})

test('exported JSON gives the same plants on another terrain, and the import can be undone', async () => {
  const first = await openEditor()
  first.editor.execute(duplicate(plant('fern')))
  first.terrain.paint({ target: 'fern2', at: [9, 9], radius: 4 })
  const second = await openEditor({ seed: 9, layers: [{ plants: [{ type: 'rock' }] }] })
  second.terrain.paint({ target: 'rock', at: [0, 0], radius: 4 })
  const before = second.terrain.toJSON()
  await importLandscape(second.editor, new Blob(['\ufeff', exportJson(first.editor.terrain).text]))
  expect(second.terrain.toJSON()).toEqual(first.terrain.toJSON())
  expect(second.terrain.plantsIn('fern2', REGION)).toEqual(first.terrain.plantsIn('fern2', REGION))
  second.editor.undo()
  expect(second.terrain.toJSON()).toEqual(before)
})

test('JSON that would be too large to import is not exported', async () => {
  const { editor } = await openEditor()
  const { stringify } = JSON
  // Real samples of this size would take seconds to print.
  const spy = vi
    .spyOn(JSON, 'stringify')
    .mockImplementation((value, ...rest) => (value?.version ? ' '.repeat(2 ** 28) : stringify(value, ...rest)))
  onTestFinished(() => spy.mockRestore())
  expect(() => exportJson(editor.terrain)).toThrow(/256 MiB.*as URLs/)
})

test('JSON saved from a height function comes back onto it', async () => {
  const { editor, terrain } = await openEditor({ ...MEADOW, height: () => 4 })
  const { text, caveat } = exportJson(editor.terrain)
  expect(caveat).toMatch(/height function/)
  await importLandscape(editor, new Blob([text]))
  expect(terrain.heightAt(1, 1)).toBe(4)
})

test('imported edits replace the others, and those with no target are reported', async () => {
  const other = createLandscape({ layers: [{ plants: [{ name: 'bank', type: 'reed' }] }] })
  other.paint({ target: 'bank', at: [0, 0], radius: 2 })
  const { editor, terrain, message } = await openEditor()
  await importEdits(editor, new Blob([other.saveEdits()]))
  expect(terrain.saveEdits()).toEqual(other.saveEdits())
  expect(message()).toMatch(/no plant is named "bank"/)
})

test.for([
  [importLandscape, '{"layers": [', /ends too early/],
  [importLandscape, '{"version": 2}', /newer/],
  [importLandscape, '{"edits": "data:application/octet-stream;base64,AAAA"}', /not an edits file/],
  [importLandscape, '{"layers": [{"plants": [{"name": "nothing"}]}]}', /nothing to draw/],
  [importLandscape, '{"heightmap": "data:image/png;base64,AAAA"}', /heightmap/],
  [importEdits, 'SWED', /cut short/],
])('a bad file (%#) changes nothing', async ([read, text, cause]) => {
  const { editor, terrain } = await openEditor()
  terrain.paint({ target: 'fern', at: [5, 5], radius: 2 })
  const before = terrain.toJSON()
  await expect(read(editor, new Blob([text]))).rejects.toThrow(cause)
  expect(terrain.toJSON()).toEqual(before)
  expect(terrain.canUndo()).toBe(true)
})
