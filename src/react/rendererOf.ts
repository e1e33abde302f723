import type { RootState } from '@react-three/fiber'

/** Returns the canvas's renderer. Fiber 10 calls it `renderer`, and warns whoever reads `gl`. */
export const rendererOf = (state: RootState): RootState['gl'] =>
  (state as { renderer?: RootState['gl'] }).renderer ?? state.gl
