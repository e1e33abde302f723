import { useRef, useState } from 'react'
import type { TerrainHandle } from 'sward'
import { Stage } from '../support'
import { HeightmapOptions } from './HeightmapOptions'
import { FIRST_PREVIEW, type Preview } from './Preview'
import { previewFiles, type Request } from './previewFiles'
import { PreviewScene } from './PreviewScene'
import { guessRoles, ROLES, type Role } from './roles'

const PANEL = {
  position: 'absolute',
  top: 12,
  right: 12,
  width: 300,
  // On an upright phone the width sets the limit, which leaves most of the picture in view.
  maxHeight: 'min(85cqh, 70vw)',
  overflow: 'auto',
  overflowWrap: 'anywhere',
  display: 'grid',
  gap: 8,
  padding: 12,
  borderRadius: 8,
  background: '#181c20e6',
  color: '#e8eaee',
  font: '13px system-ui, sans-serif',
} as const

/** Shows the files that are dropped or picked. If they fail, the last ones that worked stay on screen. */
export function FileViewer() {
  const [request, setRequest] = useState<Request>()
  const [{ preview, turn }, setShown] = useState({ preview: FIRST_PREVIEW, turn: 0 })
  /** Undefined while a file is read, which takes an unknown time. */
  const [progress, setProgress] = useState<number | undefined>(0)
  const [error, setError] = useState<string>()
  const [unappliedEdits, setUnappliedEdits] = useState<string[]>([])
  const reading = useRef<Request>(undefined)
  const lastGood = useRef(FIRST_PREVIEW)

  function show(next: Preview) {
    setShown((last) => ({ preview: next, turn: last.turn + 1 }))
    setProgress(0)
  }
  function fail(cause: unknown) {
    setError(cause instanceof Error ? cause.message : String(cause))
    setProgress(1)
  }
  async function open(next: Request) {
    setRequest((reading.current = next))
    setError(undefined)
    setProgress(undefined)
    const [outcome] = await Promise.allSettled([previewFiles(next, lastGood.current)])
    if (reading.current !== next) return
    reading.current = undefined
    if (outcome.status === 'fulfilled') show(outcome.value)
    else fail(outcome.reason)
  }
  function receive(list: FileList | null) {
    if (list?.length) void open({ files: guessRoles([...list]), options: {} })
  }
  function onReady(terrain: TerrainHandle) {
    lastGood.current = preview
    setUnappliedEdits(
      terrain.unappliedEdits().map(({ count, reason }) => `${count} of the edits do nothing: ${reason}.`),
    )
  }
  function onError(cause: Error) {
    fail(cause)
    if (preview !== lastGood.current) show(lastGood.current)
  }

  const heightmap = request?.files.find(({ role }) => role === 'heightmap')?.file
  return (
    <div
      onDragOver={(event) => event.preventDefault()}
      onDrop={(event) => {
        event.preventDefault()
        receive(event.dataTransfer.files)
      }}
    >
      <Stage>
        <PreviewScene
          key={turn}
          preview={preview}
          onProgress={(share) => reading.current || setProgress((last) => (last === 1 ? 1 : share))}
          onReady={onReady}
          onError={onError}
        />
      </Stage>
      <div style={PANEL}>
        <label>
          Drop or pick a heightmap, mask, card image, Ember or NeL file, landscape, edits file or glTF. Files that come
          together are shown together.
          <input
            type="file"
            multiple
            style={{ display: 'block', marginTop: 8, color: 'transparent' }}
            onChange={({ target }) => {
              receive(target.files)
              // Clearing the input lets the same file be picked again.
              target.value = ''
            }}
          />
        </label>
        {error && (
          <div role="alert" style={{ color: '#ffb4a8' }}>
            {error}
          </div>
        )}
        {request?.files.map(({ file, role }, index) => (
          <label key={index}>
            <b>{file.name}</b> as{' '}
            <select
              value={role}
              onChange={({ target }) =>
                open({ ...request, files: request.files.with(index, { file, role: target.value as Role }) })
              }
            >
              {ROLES.map((each) => (
                <option key={each}>{each}</option>
              ))}
            </select>
          </label>
        ))}
        {progress !== 1 && <progress aria-label="Loading" value={progress} style={{ width: '100%' }} />}
        {request && heightmap && (
          <HeightmapOptions
            key={`${heightmap.name} ${heightmap.lastModified}`}
            hasError={error !== undefined}
            options={request.options}
            onChange={(options) => open({ ...request, options })}
          />
        )}
        {!error &&
          progress === 1 &&
          [...preview.notes, ...unappliedEdits].map((note, index) => <small key={index}>{note}</small>)}
      </div>
    </div>
  )
}
