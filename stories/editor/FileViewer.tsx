import { useRef, useState } from 'react'
import type { TerrainHandle } from 'sward'
import { Stage } from '../support'
import { HeightmapOptions } from './HeightmapOptions'
import { FIRST_EXHIBIT, plantFile, type Exhibit, type Request } from './plantFile'
import { guessRole, mainFile, ROLES, type Role } from './roles'
import { Showing } from './Showing'

const PANEL = {
  position: 'absolute',
  top: 12,
  right: 12,
  width: 300,
  maxHeight: '85vh',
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

/** Plants whatever file is dropped or picked. One that fails leaves the last that worked on screen. */
export function FileViewer() {
  const [request, setRequest] = useState<Request>()
  const [{ exhibit, turn }, setShown] = useState({ exhibit: FIRST_EXHIBIT, turn: 0 })
  /** Undefined while a file is read, which takes an unknown time. */
  const [progress, setProgress] = useState<number | undefined>(0)
  const [error, setError] = useState<string>()
  const [idleEdits, setIdleEdits] = useState<string[]>([])
  const reading = useRef<Request>(undefined)
  const lastGood = useRef(FIRST_EXHIBIT)

  function show(next: Exhibit) {
    setShown((last) => ({ exhibit: next, turn: last.turn + 1 }))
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
    const [outcome] = await Promise.allSettled([plantFile(next, lastGood.current)])
    if (reading.current !== next) return
    reading.current = undefined
    if (outcome.status === 'fulfilled') show(outcome.value)
    else fail(outcome.reason)
  }
  function receive(list: FileList | null) {
    const beside = [...(list ?? [])]
    const file = mainFile(beside)
    if (file) void open({ file, beside, role: guessRole(file), options: {} })
  }
  function onReady(terrain: TerrainHandle) {
    lastGood.current = exhibit
    setIdleEdits(terrain.unappliedEdits().map(({ count, reason }) => `${count} of the edits do nothing: ${reason}.`))
  }
  function onError(cause: Error) {
    fail(cause)
    if (exhibit !== lastGood.current) show(lastGood.current)
  }

  return (
    <div
      onDragOver={(event) => event.preventDefault()}
      onDrop={(event) => {
        event.preventDefault()
        receive(event.dataTransfer.files)
      }}
    >
      <Stage hint="Drop a file anywhere. Drag to orbit, and scroll to come closer.">
        <Showing
          key={turn}
          exhibit={exhibit}
          onProgress={(share) => reading.current || setProgress((last) => (last === 1 ? 1 : share))}
          onReady={onReady}
          onError={onError}
        />
      </Stage>
      <div style={PANEL}>
        <label>
          Drop or pick a heightmap, mask, card image, Ember or NeL file, landscape, edits file or glTF.
          <input
            type="file"
            multiple
            style={{ display: 'block', marginTop: 8, color: 'transparent' }}
            onChange={({ target }) => {
              receive(target.files)
              // Or the same file could not be picked again.
              target.value = ''
            }}
          />
        </label>
        {request && (
          <label>
            <b>{request.file.name}</b> as{' '}
            <select value={request.role} onChange={({ target }) => open({ ...request, role: target.value as Role })}>
              {ROLES.map((role) => (
                <option key={role}>{role}</option>
              ))}
            </select>
          </label>
        )}
        {progress !== 1 && <progress aria-label="Loading" value={progress} style={{ width: '100%' }} />}
        {error && (
          <div role="alert" style={{ color: '#ffb4a8' }}>
            {error}
          </div>
        )}
        {request?.role === 'heightmap' && (
          <HeightmapOptions
            key={request.file.name}
            options={request.options}
            onChange={(options) => open({ ...request, options })}
          />
        )}
        {!error &&
          progress === 1 &&
          [...exhibit.notes, ...idleEdits].map((note, index) => <small key={index}>{note}</small>)}
      </div>
    </div>
  )
}
