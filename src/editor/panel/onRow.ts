import type { PartNames } from '../../core/description/types'
import { resolveObject, type ObjectOrRef } from '../../engine/scene/ObjectOrRef'
import { listNames } from '../../features/surface/partNames'
import { propsChoice, type Control, type Subject } from './controls'

const ALL = 'every mesh'

/** Names are quoted, so that none can be taken for the option of all. */
const optionOf = ({ on }: { on?: PartNames }) => (on === undefined ? ALL : `"${[on].flat().join('", "')}"`)

/** Chooses the mesh or material of a surface that a layer or a plant keeps to. Other grounds have no such row. */
export function onRow(subject: Subject<{ on?: PartNames }>, surface: ObjectOrRef | undefined): Control | undefined {
  const object = resolveObject(surface)
  if (!object) return undefined
  const options = [undefined, ...listNames(object)].map((on) => [optionOf({ on }), { on }])
  return propsChoice('keeps to', subject, optionOf, Object.fromEntries(options))
}
