import type { ColorValue, Point } from '../description/types'

/** Metres: `[x, z]`, or `[x, y, z]` on a surface. */
export type BrushPoint = Point | readonly [x: number, y: number, z: number]

export type SculptMode = 'raise' | 'lower' | 'smooth' | 'flatten'
export type PaintMode = 'add' | 'erase' | 'height' | 'tint' | 'untint' | SculptMode

export interface BrushOptions {
  /** The name of a plant or, to add or erase, of a layer. Sculpting needs none. */
  target?: string
  /** Chooses between a plant and a layer of the same name. @defaultValue 'plant', if there is one */
  kind?: 'plant' | 'layer'
  /** What a stroke does. @defaultValue 'add' */
  mode?: PaintMode
  /** Metres. */
  radius: number
  /** 0..1. At 1 the change is complete, except in the soft rim. @defaultValue 1 */
  strength?: number
  /** 0..1: the share of the radius over which the brush fades out. @defaultValue 0.5 */
  softness?: number
  /** For 'height': 0..2, times the plant's own height. */
  height?: number
  /** For 'tint': '#rgb', '#rrggbb' or a hex number. */
  color?: ColorValue
  /** For 'raise' and 'lower': metres at full strength. @defaultValue 1 */
  amount?: number
  /** For 'flatten': metres. @defaultValue the ground's height where the stroke starts */
  level?: number
}

export type PaintOptions = BrushOptions &
  (
    | { at: BrushPoint; path?: undefined; pressures?: undefined }
    | {
        at?: undefined
        /** A line with no gaps, which paints each spot once. */
        path: readonly BrushPoint[]
        /** 0..1 for each point of the path; it multiplies the strength. @defaultValue all 1 */
        pressures?: readonly number[]
      }
  )

export interface StrokeEdit extends BrushOptions {
  type: 'stroke'
  mode: PaintMode
  strength: number
  softness: number
  path: BrushPoint[]
  pressures?: number[]
}

export interface PlantEdit {
  type: 'remove' | 'restore'
  id: string
}

export type Change = StrokeEdit | PlantEdit

/** Plain JSON. An undo takes back the latest change that equals its `edit`; a redo is that change again. */
export type Edit = Change | { type: 'undo'; edit: Change }

/** A stroke that shows while it is drawn, and becomes one edit and one undo step when it ends. */
export interface Stroke {
  /** Draws on to this point. `pressure`, 0..1, multiplies the strength. */
  extend(at: BrushPoint, pressure?: number): void
  end(): void
  /** Ends the stroke and leaves no trace of it. */
  cancel(): void
}

/** Edits that are kept and saved, but that do nothing in the landscape as it is now described. */
export interface UnappliedEdits {
  /** A layer's or plant's name, or 'ground'. */
  target: string
  count: number
  reason: string
}

export interface Editing {
  /** One call is one undo step. */
  paint(options: PaintOptions): void
  /** Ends any stroke that is still open, as every other edit of your own does. */
  beginStroke(brush: BrushOptions): Stroke
  removePlant(id: string): void
  /** Takes back `removePlant`. */
  restorePlant(id: string): void
  /** Takes back your latest edit. Edits that were loaded, or came through `applyEdit`, stay. */
  undo(): void
  redo(): void
  canUndo(): boolean
  canRedo(): boolean
  /** Give these bytes back as `edits`. */
  saveEdits(): Uint8Array
  /** Reports each of your own edits, undos and redos. Returns a function that stops it. */
  onEdit(listener: (edit: Edit) => void): () => void
  /** Replays what `onEdit` reported elsewhere. */
  applyEdit(edit: Edit): void
  unappliedEdits(): UnappliedEdits[]
}
