import { useFrame, useThree } from '@react-three/fiber'
import { useEffect, useImperativeHandle, useInsertionEffect, useLayoutEffect, useMemo, useRef, useState } from 'react'
import { RegistryContext } from './context'
import { PlantFiles } from './PlantFiles'
import { Registry } from './Registry'
import { checkDescription, completeOptions, splitProps, type TerrainCallbacks, type TerrainProps } from './terrainProps'
import { useHeightmap } from './useHeightmap'
import { useStable } from './useStable'

/** Refs are plain objects too, but two that are both empty are not the same ref. */
function useInput(props: ReturnType<typeof splitProps>) {
  const { surface, viewer, ...rest } = props.options
  const description = useStable(props.description)
  const options = useStable(rest)
  const hasSurface = surface !== undefined
  useMemo(() => checkDescription(description, hasSurface), [description, hasSurface])
  const heightmap = useHeightmap(description)
  return useMemo(
    () => ({ description, heightmap, options: completeOptions({ ...options, surface, viewer }) }),
    [description, heightmap, options, surface, viewer],
  )
}

/** Runs the engine while the terrain is mounted, and throws its errors to the nearest boundary. */
function useRunning({ engine, handle, live }: Registry, callbacks: TerrainCallbacks): void {
  const getState = useThree((state) => state.get)
  const [failure, setFailure] = useState<Error>()
  const latest = useRef(callbacks)
  const wasReady = useRef(false)
  useLayoutEffect(() => {
    latest.current = callbacks
  })

  // Before any child's effect can edit.
  useInsertionEffect(() => live.edits.onEdit((edit) => latest.current.onEdit?.(edit)), [live])

  useEffect(() => {
    engine.start({
      getState,
      onProgress(share) {
        if (share === 1) live.reportUnapplied()
        latest.current.onProgress?.(share)
        if (share < 1 || wasReady.current) return
        wasReady.current = true
        latest.current.onReady?.(handle)
      },
      onError(cause) {
        const error = cause instanceof Error ? cause : new Error(String(cause))
        setFailure(error)
        latest.current.onError?.(error)
      },
      onSetback(error) {
        const { onError = console.error } = latest.current
        onError(error)
      },
    })
    return () => engine.stop()
  }, [engine, handle, live, getState])

  useFrame((_, delta) => engine.frame(delta))
  if (failure) throw failure
}

/** The ground, and the landscape of the layers and plants inside it, streamed around the camera. */
export function Terrain({ ref, children, onReady, onProgress, onError, onEdit, ...props }: TerrainProps) {
  const parts = splitProps(props)
  const input = useInput(parts)
  const [registry] = useState(() => new Registry())
  // While rendering too, so that children can already ask for heights; the effect undoes a render that is dropped.
  registry.setInput(input)
  useLayoutEffect(() => {
    registry.setInput(input)
    registry.checkOrder()
  })
  useLayoutEffect(() => {
    registry.setActive(true)
    return () => registry.setActive(false)
  }, [registry])
  useImperativeHandle(ref, () => registry.handle, [registry])
  useRunning(registry, { onReady, onProgress, onError, onEdit })

  return (
    <group {...parts.group}>
      <primitive object={registry.engine.root} />
      <RegistryContext value={registry}>{children}</RegistryContext>
      <PlantFiles engine={registry.engine} />
    </group>
  )
}
