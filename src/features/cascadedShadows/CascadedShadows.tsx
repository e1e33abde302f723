import { useLayoutEffect } from 'react'
import type { Cascades } from './glsl/followCascades'
import { useRegistry } from '../../react/context'

export interface CascadedShadowsProps {
  /** Your instance of three's `CSM` addon, which you create, update and dispose of. Null waits. */
  csm: Cascades | null | undefined
}

/** Lights the ground and the plants by three's `CSM` addon, as its `setupMaterial` does for your own materials. */
export function CascadedShadows({ csm }: CascadedShadowsProps) {
  const { engine } = useRegistry('<CascadedShadows>')
  if (csm && !Array.isArray(csm.breaks))
    throw new Error(
      "Sward: <CascadedShadows> has a csm that is not an instance of three's CSM. Pass new CSM(…), not a ref.",
    )
  useLayoutEffect(() => {
    engine.setCascades(csm ?? undefined)
    return () => engine.setCascades(undefined)
  }, [engine, csm])
  return null
}
