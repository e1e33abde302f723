import type { CandidateId } from '../populations/Candidates'
import type { Change, PaintMode } from './editTypes'

/** What an edit changes. Edits of different channels do not affect each other. */
export type ChannelKind = 'layer' | 'density' | 'height' | 'tint' | 'removed' | 'ground'

export const PLANT_ID = /^(.+):(-?\d{1,16}):(-?\d{1,16}):(-?\d{1,16})$/s

export function parsePlantId(id: string): [name: string, id: CandidateId] {
  const [, name, a, b, c] = PLANT_ID.exec(id)!
  return [name, [Number(a), Number(b), Number(c)]]
}

export function isSculpting(mode: PaintMode): boolean {
  return mode === 'raise' || mode === 'lower' || mode === 'smooth' || mode === 'flatten'
}

export function channelOf(change: Change): [kind: ChannelKind, target: string] {
  if (change.type !== 'stroke') return ['removed', parsePlantId(change.id)[0]]
  const { mode, kind, target } = change
  if (isSculpting(mode)) return ['ground', '']
  if (mode === 'add' || mode === 'erase') return [kind === 'layer' ? 'layer' : 'density', target!]
  return [mode === 'height' ? 'height' : 'tint', target!]
}

export function channelKey(kind: ChannelKind, target: string): string {
  return `${kind}:${target}`
}
