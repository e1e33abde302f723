import { withoutUndefined } from '../../core/description/defaults'
import { coordinate, optionalFields, validate } from '../../core/description/fields'
import { MAX_LAYERS, MAX_PLANTS_PER_LAYER } from '../../core/description/landscapeSchema'
import type { Area, LayerDescription, Rule } from '../../core/description/types'
import { withFileLabel, textOf, type Bytes } from '../fileContents'
import { FormatError } from '../FormatError'
import { LayerImport, type ImportedLayers, type PlantChoice } from '../vegetation/LayerImport'
import { NameMap, nameTable } from '../vegetation/NameMap'
import { emberPlant } from './emberPlant'
import { parseNumber } from './Params'
import { parseXml, type XmlElement } from './parseXml'
import { EARTH_COLOR, STOCK_AREA_COLORS, stockShaders } from './stockLayers'

export interface ReadEmberOptions {
  /** What draws each plant, by its mesh, material or planttype. @defaultValue a fitting built-in plant */
  plants?: Readonly<Record<string, PlantChoice>>
  /** An image's URL or a texture for each layer, by its diffusetexture, name or shadername. @defaultValue a colour */
  textures?: Readonly<Record<string, string | object>>
  /** Where each area layer lies, by its areaindex or name. @defaultValue nowhere */
  areas?: Readonly<Record<string, readonly Area[]>>
  /** The heights and slopes of each layer, by its shadername. @defaultValue those of the stock world */
  rules?: Readonly<Record<string, Rule>>
  /** Metres: the height from which the stock rules count. Grass starts 1 m above it. @defaultValue 0 */
  waterLevel?: number
}

const optionsSchema = optionalFields({
  plants: nameTable,
  textures: nameTable,
  areas: nameTable,
  rules: nameTable,
  waterLevel: coordinate,
})

const MAX_MEBIBYTES = 1

/** The attributes that are read, by tag. Any other gets a note that it is ignored. */
const ATTRIBUTES = {
  layers: [] as string[],
  layer: ['name', 'shadername', 'areaindex', 'diffusetexture', 'normalmaptexture', 'tilesize'],
  foliage: ['planttype', 'populationtechnique', 'rendertechnique'],
  param: ['key'],
}

/** Where a layer lies, and its rank in the stack. */
type Place = Pick<LayerDescription, 'color' | 'rule' | 'areas'> & { rank: number }

class EmberImport {
  private readonly importer
  private readonly textures
  private readonly areas
  private readonly rules
  private readonly stock
  private readonly untextured: string[] = []

  constructor({ plants, textures, areas, rules, waterLevel = 0 }: ReadEmberOptions) {
    this.importer = new LayerImport(plants)
    this.textures = new NameMap('textures', textures)
    this.areas = new NameMap('areas', areas)
    this.rules = new NameMap('rules', rules)
    this.stock = stockShaders(waterLevel)
  }

  convert(root: XmlElement): ImportedLayers {
    if (root.tag !== 'terrain') {
      throw new FormatError(
        `its root at line ${root.line()} is <${root.tag.slice(0, 60)}>, not <terrain>`,
        "Give one of Ember's .terrain files",
      )
    }
    const elements = this.childrenOf(root, 'layers').flatMap((layers) => this.childrenOf(layers, 'layer'))
    refuseTooMany(elements, MAX_LAYERS, 'a landscape')
    const ranked = elements.flatMap((element) => this.layer(element) ?? [])
    if (ranked.length === 0) this.importer.note('The file defines no layers.')
    if (this.untextured.length > 0)
      this.importer.note(
        `Plain colours stand in where the option textures has no entry: ${this.untextured.join(', ')}.`,
      )
    for (const table of [this.textures, this.areas, this.rules])
      for (const note of table.unusedNotes()) this.importer.note(note)
    return this.importer.finish(
      ranked.sort((a, b) => a.rank - b.rank).map(({ rank, ...layer }) => withoutUndefined(layer)),
    )
  }

  private childrenOf(parent: XmlElement, tag: keyof typeof ATTRIBUTES): XmlElement[] {
    for (const child of parent.children)
      if (child.tag !== tag)
        this.importer.note(`<${child.tag}> in <${parent.tag}> is ignored: only <${tag}> belongs there.`)
    const children = parent.children.filter((child) => child.tag === tag)
    for (const name of children.flatMap(({ attributes }) => Object.keys(attributes)))
      if (!ATTRIBUTES[tag].includes(name)) this.importer.note(`The attribute ${name} of <${tag}> is ignored.`)
    return children
  }

  private layer(element: XmlElement): (LayerDescription & Place) | undefined {
    const { name: label, shadername, areaindex, diffusetexture, normalmaptexture, tilesize } = element.attributes
    const index = shadername || !areaindex ? 0 : parseNumber(areaindex, 'areaindex', [0, 2 ** 32], element)
    if (!shadername && index === 0) {
      this.importer.note(
        `A layer${label ? ` named "${label}"` : ''} is left out: it has no shadername, and no areaindex above 0.`,
      )
      return undefined
    }
    // The name is capitalised, as in the files that name their layers. That keeps "grass" free as a plant's name.
    const name = this.importer.uniqueName(
      label || shadername?.replace(/^./, (first) => first.toUpperCase()) || `Area ${index}`,
    )
    const { color, ...place } = shadername ? this.shaderPlace(shadername, name) : this.areaPlace(index, name)

    const map = this.textures.get(diffusetexture ?? '', name, shadername || String(index))
    if (diffusetexture && !map) this.untextured.push(name)
    if (normalmaptexture) this.importer.note('Normal maps are ignored: layers have none.')

    const foliage = this.childrenOf(element, 'foliage')
    refuseTooMany(foliage, MAX_PLANTS_PER_LAYER, 'a layer')
    return {
      name,
      // A layer with a map gets no colour, which would tint the map.
      ...(map ? { map } : { color }),
      mapSize: tilesize ? parseNumber(tilesize, 'tilesize', [0.01, 100_000], element) : 1,
      ...place,
      plants: foliage.flatMap((each) => emberPlant(each, this.childrenOf(each, 'param'), this.importer) ?? []),
    }
  }

  private shaderPlace(shadername: string, name: string): Place {
    const stock = this.stock.find(({ shader }) => shader === shadername.toLowerCase())
    const rank = stock ? this.stock.indexOf(stock) : this.stock.length
    const color = stock?.color ?? EARTH_COLOR
    const rule = this.rules.get(shadername)
    if (rule) return { rank, color, rule }
    if (!stock) {
      // With no rule, it would cover everything and hide every plant below it.
      this.importer.note(
        `The layer "${name}" lies nowhere: "${shadername}" has no stock rule. Give it one in the option rules.`,
      )
      return { rank, color, areas: [] }
    }
    if (stock.shader === 'grass') {
      const [low, high] = stock.rule!.height!
      this.importer.note(
        `The layer "${name}" lies at heights of ${low} to ${high} m, as in the stock world; waterLevel shifts that. ` +
          'It thins from 45° to 63° in every direction, where Ember starts at 35° on diagonals.',
      )
    }
    return { rank, color, rule: stock.rule }
  }

  private areaPlace(index: number, name: string): Place {
    const areas = this.areas.get(String(index), name)
    if (!areas) this.importer.note(`The layer "${name}" lies nowhere until the option areas has an entry for ${index}.`)
    return { rank: this.stock.length + 1, color: STOCK_AREA_COLORS[index] ?? EARTH_COLOR, areas: areas ?? [] }
  }
}

function refuseTooMany(elements: XmlElement[], limit: number, holder: string): void {
  const extra = elements[limit]
  if (!extra) return
  throw new FormatError(
    `the ${extra.tag} at line ${extra.line()} is one more than the ${limit} that ${holder} holds`,
    'Remove some',
  )
}

/** Reads Ember's terrain XML (`.terrain`), as text or as UTF-8 bytes. */
export function readEmberLayers(xml: string | Bytes, options: ReadEmberOptions = {}): ImportedLayers {
  validate(optionsSchema, options, "readEmberLayers's option")
  return withFileLabel('the Ember file', () => new EmberImport(options).convert(parseXml(textOf(xml, MAX_MEBIBYTES))))
}
