import { Color } from 'three'
import { withHexColor } from '../../core/edits/brushColor'
import type { BrushOptions } from '../../core/edits/editTypes'

/** Returns the brush with its colour in hex. Names are looked up in three's table, which the page has anyway. */
export function withThreeColor<Brush extends Pick<BrushOptions, 'color'>>(brush: Brush): Brush {
  return withHexColor(brush, (name) => Color.NAMES[name as keyof typeof Color.NAMES])
}
