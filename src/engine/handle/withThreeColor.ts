import { Color } from 'three'
import { withHexColor } from '../../core/edits/brushColor'
import type { BrushOptions } from '../../core/edits/editTypes'

/** The brush with its colour in hex. It looks names up in three's table, which a page has loaded already. */
export function withThreeColor<Brush extends Pick<BrushOptions, 'color'>>(brush: Brush): Brush {
  return withHexColor(brush, (name) => Color.NAMES[name as keyof typeof Color.NAMES])
}
