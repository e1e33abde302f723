import { parse } from '@humanwhocodes/momoa'
import { checkGroundProps } from '../../core/description/checkGroundProps'
import { assertFinite, isFileSource } from '../../core/description/files'
import { validateLandscape } from '../../core/description/landscapeSchema'
import type { LandscapeDescription } from '../../core/description/types'
import { validateWater } from '../../core/water/waterSchema'
import { lineAt, MAX_LANDSCAPE_MEBIBYTES, withFileLabel, textOf, type Bytes } from '../fileContents'
import { FormatError } from '../FormatError'
import { checkLayers } from './checkLayers'

/** Longer text gets no line number in its errors, since finding one builds a syntax tree many times its size. */
const LONGEST_TEXT_SEARCHED = 2 ** 22
/**
 * Matches a JSON string, which is kept as it is, or a space that JSON does not allow, such as a pasted no-break space.
 */
const STRING_OR_ODD_SPACE = /("[^"\\]*(?:\\.[^"\\]*)*"?)|[^\S \t\n]/g

/** `JSON.parse` tells no position for many errors, and none at all in some engines. */
function syntaxProblem(text: string, error: Error): string {
  try {
    if (text.length <= LONGEST_TEXT_SEARCHED) parse(text)
  } catch (found) {
    const { line, message } = found as Error & { line?: number }
    // The parser reports an early end at line 1, which would mislead.
    if (message.startsWith('Unexpected end'))
      return `the JSON is damaged at line ${lineAt(text, text.trimEnd().length)}: the file ends too early`
    if (line) return `the JSON is damaged at line ${line}: ${message.replace(/\.? \(\d+:\d+\)$/, '').slice(0, 200)}`
  }
  return `the JSON is damaged: ${error.message}`
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch (cause) {
    const remedy = 'Correct it: JSON has straight double quotes, and no comments or trailing commas'
    throw new FormatError(syntaxProblem(text, cause as Error), remedy, { cause })
  }
}

/** Reads and checks a landscape saved as JSON, as text or as UTF-8 bytes. Files that it names are not fetched. */
export function readLandscape(json: string | Bytes): LandscapeDescription {
  return withFileLabel('the landscape', () => {
    const text = textOf(json, MAX_LANDSCAPE_MEBIBYTES)
    const parsed = parseJson(text.replace(STRING_OR_ODD_SPACE, (_, string) => string ?? ' '))
    if (Array.isArray(parsed)) throw new FormatError('it is an array', 'Put layers in an object: { "layers": […] }')
    validateLandscape(parsed)
    const description = parsed as LandscapeDescription
    const { heightmap, layers = [], water = [] } = description
    checkGroundProps(description, false)
    if (heightmap && !isFileSource(heightmap)) assertFinite(heightmap, 'heightmap')
    checkLayers(layers)
    validateWater(water)
    return description
  })
}
