import type { Args } from '@storybook/react-vite'
import { splitStage, type StageProps } from '../stories/support/Stage'
import type { StoryRenderer } from './renderers'

/** Where a story's JSX reads its arguments: one as a value or as an attribute, or all but some as attributes. */
type Gap = { arg: string; attribute?: string } | { except: string[] }

type Import = [from: string, names: string[]]

/** What `scripts/storySource.js` reads from a story's `render`. */
export interface StorySource {
  scene: (string | Gap)[]
  imports: Import[]
  declarations: string[]
}

/** The one file of an app: its imports, and the code after them. */
interface App {
  imports: Import[]
  parts: string[]
}

const literal = (value: unknown) => JSON.stringify(value)

function attribute(name: string, value: unknown): string {
  if (value === undefined) return ''
  if (value === true) return name
  // Between JSX's quotes, a backslash escapes nothing and an ampersand starts an entity.
  const isPlainText = typeof value === 'string' && !/[&\\]/.test(literal(value))
  return isPlainText ? `${name}=${literal(value)}` : `${name}={${literal(value)}}`
}

function fill(gap: Gap, args: Args): string {
  if ('arg' in gap) return gap.attribute ? attribute(gap.attribute, args[gap.arg]) : literal(args[gap.arg])
  const spread = Object.keys(args).filter((name) => !gap.except.includes(name))
  return spread.map((name) => attribute(name, args[name])).join(' ')
}

function canvasCode(stage: StageProps, scene: string): string {
  const { canvas, light } = splitStage(stage)
  return `<Canvas ${fill({ except: [] }, canvas)} style={{ height: '100vh' }}>
    ${light ? `<Daylight ${fill({ except: [] }, light)} />\n` : ''}${scene}
  </Canvas>`
}

function stageImports(stage: StageProps): Import[] {
  const canvas: Import[] = [['@react-three/fiber', ['Canvas']]]
  return splitStage(stage).light ? [...canvas, ['sward', ['Daylight']]] : canvas
}

function importCode(imports: Import[]): string {
  const lines = [...new Set(imports.map(([from]) => from))].sort().map((from) => {
    const names = new Set(imports.flatMap(([other, names]) => (other === from ? names : [])))
    const needed = [...names].filter((name) => !names.has(name.replace(/^type /, '')) || !name.startsWith('type '))
    return `import { ${needed.sort().join(', ')} } from '${from}'`
  })
  return lines.join('\n')
}

/** The two changes that move an app to `WebGPURenderer`. */
function onWebGPU({ imports, parts }: App, forceWebGL: boolean): App {
  const parameters = forceWebGL ? '{ ...props, forceWebGL: true }' : 'props'
  return {
    imports: [
      ...imports.map(([from, names]): Import => [from === 'sward' ? 'sward/webgpu' : from, names]),
      ['three/webgpu', ['WebGPURenderer']],
    ],
    parts: [
      `const createRenderer = (props: object) => new WebGPURenderer(${parameters}).init()`,
      ...parts.map((part) => part.replace(/<Canvas\b/g, '$& gl={createRenderer}')),
    ],
  }
}

/** A story as the one file of an app, with `args` written into it. A story without a stage brings its own canvas. */
export async function shownCode(
  source: StorySource,
  args: Args,
  stage: StageProps | false,
  renderer: StoryRenderer['name'],
): Promise<string> {
  const scene = source.scene.map((part) => (typeof part === 'string' ? part : fill(part, args))).join('')
  const app = {
    imports: stage ? [...source.imports, ...stageImports(stage)] : source.imports,
    parts: [
      `export default function App() { return (${stage ? canvasCode(stage, scene.trim()) : scene}) }`,
      ...source.declarations,
    ],
  }
  const { imports, parts } = renderer === 'webgl' ? app : onWebGPU(app, renderer === 'fallback')
  const code = [importCode(imports), ...parts].join('\n\n')
  const [{ format }, ...plugins] = await Promise.all([
    import('prettier/standalone'),
    import('prettier/plugins/babel'),
    import('prettier/plugins/estree'),
  ])
  return format(code, { parser: 'babel-ts', plugins, semi: false, singleQuote: true, printWidth: 120 })
}
