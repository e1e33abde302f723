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
  /** For 'tint': a hex number, a CSS colour such as '#c8b04a' or 'olive', or three's `Color`. */
  color?: ColorValue | { getHexString(): string }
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

/** One of several plants or layers whose names differ only by a number, such as 'fern' and 'fern2'. */
export interface Namesake {
  name: string
  /** Short hashes of its model and its props. */
  fingerprint: string
  /** Whether it was unmounted when the edit was saved. */
  isGone?: boolean
}

/**
 * Identifies the plant or layer that an edit was made on. A default name is not enough, since it can pass to another.
 */
export interface Owner {
  /** The owner and those that it could be mistaken for, in order. `index` is the owner's place among them. */
  among: Namesake[]
  index: number
  /** Whether the user chose its name. */
  isNamed?: boolean
}

export interface StrokeEdit extends BrushOptions {
  type: 'stroke'
  mode: PaintMode
  strength: number
  softness: number
  path: BrushPoint[]
  pressures?: number[]
  /** A hex number, '#rgb' or '#rrggbb'. */
  color?: ColorValue
  owner?: Owner
  /** For 'add' among surveyed points: plants per m². */
  density?: number
  /**
   * For 'smooth': whether it ignores the ground outside the brush, provided that its radius is at least two cells.
   * Strokes that were saved in format version 1 do not.
   */
  isContained?: boolean
}

export interface PlantEdit {
  type: 'remove' | 'restore'
  id: string
  /** Where the plant stood. */
  at?: Point
  owner?: Owner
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
  /** Paints or sculpts at a point or along a path. One call is one undo step. */
  paint(options: PaintOptions): void
  /** Starts a stroke, which stays open during other edits and strokes until it is ended, cancelled or undone. */
  beginStroke(brush: BrushOptions): Stroke
  removePlant(id: string): void
  /** Brings back a plant that `removePlant` removed. */
  restorePlant(id: string): void
  /** Undoes your latest edit. It does not undo edits that were loaded or that came through `applyEdit`. */
  undo(): void
  redo(): void
  canUndo(): boolean
  canRedo(): boolean
  /** Returns bytes to pass back as `edits`. A stroke is included only once it has ended. */
  saveEdits(): Uint8Array
  /** Reports each of your own edits, undos and redos, to every listener in the same order. Returns a function that stops it. */
  onEdit(listener: (edit: Edit) => void): () => void
  /** Replays what `onEdit` reported elsewhere. */
  applyEdit(edit: Edit): void
  unappliedEdits(): UnappliedEdits[]
}
