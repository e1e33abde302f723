import { useFrame, useThree } from '@react-three/fiber'
import { useEffect, useImperativeHandle, useInsertionEffect, useLayoutEffect, useMemo, useRef, useState } from 'react'
import { useStore } from 'zustand'
import type { Backend, BackendEvents } from '../engine/Backend'
import type { Environment } from '../engine/environment/Environment'
import type { FeatureCatalog } from '../engine/FeatureSet'
import { TerrainEngine } from '../engine/TerrainEngine'
import { EngineContext, RenderedPropsContext } from './context'
import { rendererOf } from './rendererOf'
import { checkDescription, completeOptions, splitProps, type TerrainCallbacks, type TerrainProps } from './terrainProps'
import { useHeightmap } from './useHeightmap'
import { useLandscapeCode } from './useLandscapeCode'
import { useLongView } from './useLongView'
import { useStable } from './useStable'

/** What an entry of the package puts together with the engine. */
export interface TerrainParts {
  catalog: FeatureCatalog
  Backend: new (renderer: object, environment: Environment, events: BackendEvents) => Backend
}

function useOwnProps(props: ReturnType<typeof splitProps>) {
  const description = useStable(props.description)
  const options = useStable(props.options)
  const hasSurface = options.surface !== undefined
  useMemo(() => checkDescription(description, hasSurface), [description, hasSurface])
  useLandscapeCode(description)
  const heightmap = useHeightmap(description)
  return useMemo(
    () => ({ description, heightmap, options: completeOptions(options) }),
    [description, heightmap, options],
  )
}

/** Connects the callbacks for the terrain's whole life, also while React hides it and runs none of its other effects. */
function useCallbacks(engine: TerrainEngine, callbacks: TerrainCallbacks): void {
  const latest = useRef(callbacks)
  const wasReady = useRef(false)
  useInsertionEffect(() => {
    latest.current = callbacks
  })
  useInsertionEffect(
    () =>
      engine.listen({
        onProgress(share) {
          latest.current.onProgress?.(share)
          if (share < 1 || wasReady.current) return
          wasReady.current = true
          latest.current.onReady?.(engine.handle)
        },
        onEdit: (edit) => latest.current.onEdit?.(edit),
        onError: (error) => latest.current.onError?.(error),
        onRecoverableError: (error) => (latest.current.onError ?? console.error)(error),
      }),
    [engine],
  )
}

/** Runs the engine while the terrain is shown, and throws its failure to the nearest boundary. */
function useRunning(engine: TerrainEngine, { Backend }: TerrainParts): void {
  const getState = useThree((state) => state.get)
  useLayoutEffect(() => {
    engine.state.setMounted(true)
    return () => engine.state.setMounted(false)
  }, [engine])
  useEffect(() => {
    const gl = rendererOf(getState())
    engine.start({
      canvas: gl.domElement,
      getState,
      createBackend: (environment, events) => new Backend(gl, environment, events),
    })
    return () => engine.stop()
  }, [engine, getState, Backend])
  useFrame((_, delta) => engine.frame(delta))

  const failure = useStore(engine.failures.store, (all) => all.get(null))
  if (failure) throw failure
}

/** `<Terrain>`, for either renderer. */
export function TerrainView({
  entry,
  ref,
  children,
  onReady,
  onProgress,
  onError,
  onEdit,
  ...rest
}: TerrainProps & { entry: TerrainParts }) {
  const parts = splitProps(rest)
  const props = useOwnProps(parts)
  const [engine] = useState(() => new TerrainEngine(entry.catalog, props))
  // Only committed props reach the engine. An insertion effect hands them over before any child's effect can ask.
  useInsertionEffect(() => engine.state.setProps(props), [engine, props])
  useLayoutEffect(() => engine.state.checkOrder())
  useCallbacks(engine, { onReady, onProgress, onError, onEdit })
  useLongView(Boolean(rest.mountains))
  useRunning(engine, entry)
  useImperativeHandle(ref, () => engine.handle, [engine])

  return (
    <group {...parts.group}>
      <primitive object={engine.root} />
      <EngineContext value={engine}>
        <RenderedPropsContext value={props}>{children}</RenderedPropsContext>
      </EngineContext>
    </group>
  )
}
