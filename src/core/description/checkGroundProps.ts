import { FILE_PROPS, isFileSource } from './files'
import type { GroundProps } from './types'

/** Each kind of ground, with the props that it reads. */
const GROUND_PROPS: Record<string, (keyof GroundProps)[]> = {
  hills: ['size', 'cellSize'],
  mountains: ['size', 'cellSize'],
  height: ['size', 'cellSize'],
  heightmap: ['size', 'heightRange', 'datum', ...FILE_PROPS],
  tiles: ['datum'],
  surface: [],
}

/** Refuses props that contradict each other, or that the chosen ground would ignore. */
export function checkGroundProps(props: GroundProps, hasSurface: boolean): void {
  const given = (names: readonly (keyof GroundProps)[]) =>
    names.filter((name) => props[name] !== undefined && props[name] !== false)
  const grounds = [...given(['hills', 'mountains', 'heightmap', 'height', 'tiles']), ...(hasSurface ? ['surface'] : [])]
  if (grounds.length > 1)
    throw new Error(`Sward: ${grounds.join(' and ')} each describe the ground. Give only one of them.`)
  const ground = grounds[0] ?? 'hills'
  const unused = given(Object.values(GROUND_PROPS).flat()).find((name) => !GROUND_PROPS[ground].includes(name))
  if (unused)
    throw new Error(`Sward: ${unused} does not apply when the ground is given by ${ground}. Remove ${unused}.`)
  const [forFiles] = isFileSource(props.heightmap) ? [] : given(FILE_PROPS)
  if (forFiles)
    throw new Error(`Sward: ${forFiles} applies to files, and this heightmap is samples. Remove ${forFiles}.`)
  if (props.heightRange && props.heightUnit)
    throw new Error('Sward: heightRange and heightUnit each set the heights. Give only one of them.')
}
