import { image, optionalFields, text, validate } from '../../core/description/fields'
import { bytesOf, withFileLabel, type Bytes } from '../fileContents'
import { FormatError } from '../FormatError'
import { LayerImport, type ImportedLayers, type PlantChoice } from '../vegetation/LayerImport'
import { nameTable } from '../vegetation/NameMap'
import { nelPlant } from './nelPlant'
import { parseVegetables } from './parseVegetables'
import { isNelShape } from './readNelShape'

export interface ReadNelOptions {
  /** What draws each plant, by its shape's name. @defaultValue a fitting built-in plant */
  plants?: Readonly<Record<string, PlantChoice>>
  /** The one texture of all the shapes in `plants`: a URL or a texture. @defaultValue none */
  map?: string | object
  /** The layer's name. It also goes before each plant's, so that several sets fit in one landscape. @defaultValue 'vegetation', and no prefix */
  name?: string
}

const optionsSchema = optionalFields({ plants: nameTable, map: image, name: text })

/** Reads a NeL `.vegetset` or `.vegetdesc` as one layer that lies everywhere, with one plant for each record. */
export function readNelVegetation(file: Bytes, options: ReadNelOptions = {}): ImportedLayers {
  validate(optionsSchema, options, "readNelVegetation's option")
  const { plants, map, name } = options
  return withFileLabel('the NeL vegetation', () => {
    const bytes = bytesOf(file)
    if (isNelShape(bytes)) throw new FormatError('it is a .veget shape', 'Read it with readNelShape')
    const importer = new LayerImport(plants)
    const layerName = importer.uniqueName(name ?? 'vegetation')
    const prefix = name === undefined ? '' : `${name}/`
    const planted = parseVegetables(bytes).map((record) => nelPlant(record, { prefix, map }, importer))
    if (planted.length === 0) importer.note('The set has no plants.')
    if (planted.length > 1)
      importer.note('Each plant has patches of its own; in NeL, those of equal frequency coincide.')
    if (map && !planted.some((plant) => 'shape' in plant))
      importer.note('The option map is not used, since the option plants gives no plant a shape.')
    return importer.finish([{ name: layerName, plants: planted }])
  })
}
