import { XMLParser, XMLValidator } from 'fast-xml-parser'
import { lineAt } from '../fileContents'
import { FormatError } from '../FormatError'

export interface XmlElement {
  tag: string
  attributes: Partial<Record<string, string>>
  children: XmlElement[]
  text: string
  /** Returns the element's line number. It is computed lazily, since only errors need it. */
  line(): number
}

/** The parser's ordered form: the children under the tag's name, or '#text', and the attributes under ':@'. */
type ParsedNode = Record<string | symbol, unknown>

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" }

function decodeEntities(text: string): string {
  return text.replace(/&(?:(amp|lt|gt|quot|apos)|#(\d{1,7}|x[\da-fA-F]{1,6}));/g, (whole, name, digits) => {
    if (name) return ENTITIES[name]
    const code = Number(`0${digits}`)
    return code > 0 && code <= 0x10ffff ? String.fromCodePoint(code) : whole
  })
}

function malformed(line: number, problem: string): FormatError {
  const cause = problem.slice(0, 200).replace(/\s+/g, ' ').replace(/\.$/, '')
  return new FormatError(`the XML is damaged at line ${line}: ${cause}`, 'Correct it, or download the file again')
}

function parseNodes(xml: string): ParsedNode[] {
  const ignore = () => {}
  return new XMLParser({
    preserveOrder: true,
    captureMetaData: true,
    ignoreAttributes: false,
    attributeNamePrefix: '',
    ignorePiTags: true,
    parseTagValue: false,
    // Entities that the file declares are never expanded.
    entityDecoder: {
      decode: decodeEntities,
      addInputEntities: ignore,
      setExternalEntities: ignore,
      setXmlVersion: ignore,
      reset: ignore,
    },
  }).parse(xml)
}

/** The root element. Comments are skipped, and text and attributes are trimmed. */
export function parseXml(text: string): XmlElement {
  // XML allows nothing before its declaration, but pasted text often has a blank line there.
  const start = text.length - text.trimStart().length
  const xml = text.trim()
  const lineOf = (offset: number) => lineAt(text, start + offset)

  const validation = XMLValidator.validate(xml)
  if (validation !== true) {
    const { msg, line } = validation.err
    // The validator reports several unclosed tags at line 1, as a list.
    if (msg.startsWith("Invalid '[")) throw malformed(lineOf(xml.length), 'the file ends before its tags are closed')
    throw malformed(lineOf(0) + line - 1, msg)
  }
  let nodes: ParsedNode[]
  try {
    nodes = parseNodes(xml)
  } catch (error) {
    // Text that passes the validator fails here only for a DOCTYPE, or for something that is left open at the end.
    const doctype = xml.indexOf('<!DOCTYPE')
    throw malformed(lineOf(doctype < 0 ? xml.length : doctype), (error as Error).message)
  }

  const position = XMLParser.getMetaDataSymbol() as unknown as symbol
  const elementsOf = (siblings: ParsedNode[]): XmlElement[] =>
    siblings.flatMap((node) => {
      if ('#text' in node) return []
      const tag = Object.keys(node).find((key) => key !== ':@')!
      const contents = node[tag] as ParsedNode[]
      return {
        tag,
        attributes: node[':@'] ?? {},
        children: elementsOf(contents),
        text: contents
          .map((child) => child['#text'] ?? '')
          .join('')
          .trim(),
        line: () => lineOf((node[position] as { startIndex: number }).startIndex),
      }
    })
  const [root] = elementsOf(nodes)
  if (!root) throw malformed(lineOf(0), 'it has no element')
  return root
}
