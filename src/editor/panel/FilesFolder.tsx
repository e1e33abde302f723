import { useThree } from '@react-three/fiber'
import { useState } from 'react'
import { Vector3 } from 'three'
import { areaOf, intersect, squareAround, type Region } from '../../core/region'
import { download } from '../files/dialogs'
import { exportCounts } from '../files/exportCounts'
import type { SceneParts } from '../files/toJsx'
import type { Editor } from '../state/Editor'
import { choice, number } from './controls'
import { fileAction, fileRows } from './fileRows'
import { Folder, type Place } from './Folder'

const SITE = 'the whole site'
const SQUARE = 'a square around the camera'
const MAX_SIDE = 2000

interface FilesFolderProps {
  editor: Editor
  /** The names of the layers. */
  layers: string[]
  sceneParts: SceneParts
  place: Place
}

/** Import and export. Plant counts and glTF cover the whole site, a square around the camera, or one layer. */
export function FilesFolder({ editor, layers, sceneParts, place }: FilesFolderProps) {
  const { terrain } = editor
  const getState = useThree((state) => state.get)
  const [chosen, setChosen] = useState<string>()
  const [side, setSide] = useState(100)
  const bounds = terrain.ground()?.bounds
  const byLabel = new Map(layers.map((name) => [`${name} (layer)`, name]))
  const options = [...(bounds ? [SITE] : []), SQUARE, ...byLabel.keys()]
  const scope = options.find((option) => option === chosen) ?? options[0]
  const layer = byLabel.get(scope)

  const eye = () => getState().camera.getWorldPosition(new Vector3())
  const squareAt = ({ x, z }: Vector3) => squareAround(x, z, side / 2)
  function groundRegion(): Region {
    if (scope === SQUARE) return squareAt(terrain.root.worldToLocal(eye()))
    const { coverages, plan, ground } = terrain.current().world!
    const extent = coverages[plan.layers.findIndex(({ name }) => name === layer)]?.extent() ?? ground.bounds
    const region = intersect(extent, ground.bounds ?? extent)
    if (areaOf(region) < Infinity) return region
    throw new Error(`the layer "${layer}" has no end. Choose "${SQUARE}".`)
  }

  const rows = [
    ...fileRows(editor, sceneParts),
    choice('part to export', scope, options, setChosen),
    scope === SQUARE &&
      number('its side (m)', side, [10, 500], (next) => {
        if (next > 0 && next <= MAX_SIDE) setSide(next)
        else editor.reply(`Use a side above 0 and up to ${MAX_SIDE} m.`)
      }),
    fileAction(editor, 'export counts', 'Not exported', () =>
      download('plants.csv', exportCounts(terrain, { layer, region: scope === SQUARE ? squareAt(eye()) : undefined })),
    ),
    fileAction(editor, 'export glTF', 'Not exported', async () => {
      const { exportGltf } = await import('../files/gltf/exportGltf')
      const { bytes, caveat } = await exportGltf(terrain, groundRegion())
      download('landscape.glb', bytes)
      editor.reply(caveat)
    }),
  ]
  return <Folder {...place} rows={rows} />
}
