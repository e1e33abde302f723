import { useThree } from '@react-three/fiber'
import { useEffect, useState } from 'react'
import { useStore } from 'zustand'
import { daylightStoreOf } from '../features/daylight/daylightStore'
import { seasonStoreOf } from '../features/season/seasonStore'
import { AutosaveFolder } from './panel/AutosaveFolder'
import { BrushFolder } from './panel/BrushFolder'
import { CostFolder } from './panel/CostFolder'
import { FilesFolder } from './panel/FilesFolder'
import { EditorContext, Folder, type LevaStore } from './panel/Folder'
import { folderTitles } from './panel/folderTitles'
import { partsOf, subjectOf, useSelection } from './panel/parts'
import { PartsFolder } from './panel/PartsFolder'
import { daylightRows, plantRows, seasonRows, windRows } from './panel/quickRows'
import { useBanner } from './panel/useBanner'
import { WaterFolder } from './panel/WaterFolder'
import { WorkFolder } from './panel/WorkFolder'
import { DAYLIGHT, SEASON, WIND } from './state/Draft'
import { Editor } from './state/Editor'
import { useTerrainAccess } from './TerrainAccess'
import { useSceneProps } from './useSceneProps'

export interface TerrainControlsProps {
  /** A leva folder to put the others in, which keeps two terrains apart. @defaultValue none */
  folder?: string
  /** The leva store of a panel of your own. @defaultValue leva's global panel */
  store?: LevaStore
  /** Names the unsaved work in `localStorage`; null keeps none. @defaultValue the page's path and `folder` */
  storageKey?: string | null
}

const SECTIONS = ['edit', 'water', 'brush', 'cost', 'files', 'work', 'notice']

/** A vegetation editor for the enclosing `<Terrain>`: sliders for each plant, the wind, the daylight and the season, and the rest in closed folders. */
export function TerrainControls({ folder, store, storageKey }: TerrainControlsProps) {
  const terrain = useTerrainAccess('<TerrainControls>')
  const shown = useStore(terrain.shown)
  const { layers, wind } = shown
  const [editor] = useState(() => new Editor(terrain))
  useEffect(() => editor.start(), [editor])
  const { message, row, props } = useStore(editor.state)
  useBanner(row === undefined ? message : undefined)
  const [page] = useState(() => location.pathname)

  const scene = useThree((state) => state.scene)
  const daylight = useSceneProps(editor, 'daylight', daylightStoreOf(scene))
  const season = useSceneProps(editor, 'season', seasonStoreOf(scene))
  const parts = partsOf(layers)
  const selection = useSelection(parts)
  const quickFolders = [
    ...(daylight ? [{ name: DAYLIGHT.name, rows: daylightRows(subjectOf(editor, DAYLIGHT, daylight)) }] : []),
    ...(season ? [{ name: SEASON.name, rows: seasonRows(subjectOf(editor, SEASON, season)) }] : []),
    { name: WIND.name, rows: windRows(subjectOf(editor, WIND, wind)) },
    ...parts.flatMap(({ target, plant }) =>
      plant ? { name: plant.name, rows: plantRows(subjectOf(editor, target, plant)) } : [],
    ),
  ]
  const paths = folderTitles([...SECTIONS, ...quickFolders.map(({ name }) => name)]).map((title) =>
    folder ? `${folder}.${title}` : title,
  )
  const [edit, water, brush, cost, files, work, notice] = SECTIONS.map((title, index) => ({
    path: paths[index],
    store,
    order: title === 'notice' ? -1 : index + 1,
    collapsed: title !== 'work' && title !== 'notice',
  }))
  const isSurface = props?.options.surface !== undefined

  return (
    <EditorContext value={editor}>
      {quickFolders.map(({ rows }, index) => {
        const path = paths[SECTIONS.length + index]
        return <Folder key={path} path={path} store={store} rows={rows} />
      })}
      <PartsFolder editor={editor} parts={parts} selection={selection} surface={props?.options.surface} place={edit} />
      <WaterFolder editor={editor} waters={shown.water} isSurface={isSurface} place={water} />
      <BrushFolder editor={editor} selection={selection} isSurface={isSurface} place={brush} />
      <CostFolder terrain={terrain} place={cost} />
      <FilesFolder
        editor={editor}
        layers={parts.flatMap(({ plant, layer }) => (plant ? [] : layer.name))}
        sceneParts={{ Daylight: daylight, Season: season }}
        place={files}
      />
      <WorkFolder editor={editor} place={work} />
      {storageKey !== null && (
        <AutosaveFolder editor={editor} storageKey={storageKey ?? `${page} ${folder ?? ''}`} place={notice} />
      )}
    </EditorContext>
  )
}
