import type { LandscapeDescription } from '../../core/description/types'
import type { WindProps } from '../../engine/environment/WindState'

/** A placeholder for a function or a three.js object, which the user must fill in. */
export const YOURS = '\u0000yours'

/** The props of the components that belong to the whole scene, for those that it has. */
export interface SceneParts {
  Daylight?: object
  Season?: object
}

const TAGS = { grass: 'GrassLayer', foliage: 'Foliage', scatter: 'Scatter' }
/** JSX decodes entities and folds white space in an attribute, so only simple text goes in plain quotes. */
const SIMPLE_TEXT = /^[\w#./:+=,;-]+( [\w#./:+=,;-]+)*$/
const IDENTIFIER = /^[a-z]\w*$/i
/** These characters are escaped, since they could end a script element or a line. */
const UNSAFE = /[<\u2028\u2029]/g

function literal(value: unknown): string {
  if (value === YOURS) return 'undefined /* yours */'
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`
  if (typeof value === 'object' && value !== null) {
    const entries = given(value).map(
      ([key, item]) => `${IDENTIFIER.test(key) ? key : `[${literal(key)}]`}: ${literal(item)}`,
    )
    return `{ ${entries.join(', ')} }`
  }
  return JSON.stringify(value).replace(
    UNSAFE,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
}

const given = (props: object) => Object.entries(props).filter(([, value]) => value !== undefined)

function attribute([key, value]: [string, unknown]): string {
  if (value === true) return key
  return typeof value === 'string' && SIMPLE_TEXT.test(value) ? `${key}="${value}"` : `${key}={${literal(value)}}`
}

function element(tag: string, props: object, children: string[] = []): string[] {
  const attributes = given(props).map(attribute)
  const end = children.length > 0 ? '>' : ' />'
  const line = `<${[tag, ...attributes].join(' ')}${end}`
  const indent = (text: string) => `  ${text}`
  const opening = line.length <= 100 ? [line] : [`<${tag}`, ...attributes.map(indent), end.trim()]
  return children.length > 0 ? [...opening, ...children.map(indent), `</${tag}>`] : opening
}

/** A `<Terrain>` element that gives the landscape. Expects a valid description, as plain JSON. */
export function toJsx(
  { version, layers = [], water = [], ...terrain }: LandscapeDescription,
  wind: WindProps,
  sceneParts: SceneParts = {},
): string {
  const children = layers.flatMap(({ plants = [], name, ...layer }) => {
    const elements = plants.flatMap(({ kind = 'foliage', name, ...plant }) =>
      element(TAGS[kind], { name, ...plant }, kind === 'scatter' ? ['{() => null /* yours */}'] : []),
    )
    return element('TerrainLayer', { name, ...layer }, elements)
  })
  const windElement = given(wind).length > 0 ? element('Wind', wind) : []
  const sceneElements = given(sceneParts).flatMap(([tag, props]) => element(tag, props))
  return `${element('Terrain', terrain, [...sceneElements, ...windElement, ...water.flatMap((each) => element('Water', each)), ...children]).join('\n')}\n`
}
