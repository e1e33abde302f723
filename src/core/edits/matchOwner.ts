import type { Namesake, Owner } from './editTypes'
import { compareFingerprints, modelOf, type Part } from './fingerprint'

/** An `Owner` that also knows which components its namesakes were, for as long as they are mounted. */
export interface TrackedOwner extends Owner {
  among: (Namesake & { componentId?: number })[]
}

type Member = TrackedOwner['among'][number]

interface Pair {
  member: Member
  part: Part
  /** Lower is likelier. The first number that differs decides, and the last is only about the name. */
  cost: number[]
  /** Whether anything says that they are one, other than that both are left over. */
  isPlausible: boolean
}

/** Of the namesakes that are gone, so many are remembered: remounting with new props makes another each time. */
const MAX_GONE = 16

function pairOf(member: Member, part: Part): Pair | undefined {
  const comparison = compareFingerprints(member.fingerprint, part.fingerprint)
  if (!comparison) return undefined
  const { distance, shared } = comparison
  const areMounted = member.componentId !== undefined && part.componentId !== undefined
  const isSameComponent = areMounted && member.componentId === part.componentId
  const isOtherComponent = areMounted && !isSameComponent
  if (isOtherComponent && distance > 0) return undefined
  // Equal props count for more than the component, since React gives a list with index keys each other's components.
  // They do not where a slider has only reached the value of a plant that is switched off.
  const isEqual = distance === 0 && !(isOtherComponent && member.isGone)
  const isSameName = member.name === part.name
  const isSameModel = modelOf(part.fingerprint) !== '' && modelOf(part.fingerprint) === modelOf(member.fingerprint)
  return {
    member,
    part,
    cost: [!isEqual, !isSameComponent, distance, member.isGone ?? false, !isSameName].map(Number),
    isPlausible: isSameComponent || isSameName || isSameModel || shared > distance / 2,
  }
}

const compareCosts = (a: number[], b: number[]) => a.reduce((order, cost, at) => order || cost - b[at], 0)

/** Pairs the namesakes that an edit knew with today's parts, the likeliest pairs first. */
function pairUp({ among, index, isNamed }: TrackedOwner, parts: Part[]): Map<Member, Part> {
  const self = among[index]
  const pairs = among
    .flatMap((member) => parts.flatMap((part) => pairOf(member, part) ?? []))
    .filter(({ member, part }) => member !== self || !part.isNamed || part.name === self.name)
    .sort((a, b) => compareCosts(a.cost, b.cost))
  const matches = new Map<Member, Part>()
  const taken = new Set<Part>()
  const match = (member: Member, part: Part | undefined) => {
    if (!part || matches.has(member) || taken.has(part)) return
    matches.set(member, part)
    taken.add(part)
  }

  const named = parts.find((part) => part.isNamed && part.name === self.name)
  if (isNamed) match(self, named)
  // Only their order tells apart those whose props are all equal.
  const [twins, twinParts] = [among, parts].map((list) => list.filter((each) => each.fingerprint === self.fingerprint))
  if (self.componentId === undefined && twins.length > 1 && twins.length === twinParts.length)
    twins.forEach((twin, at) => match(twin, twinParts[at] as Part))
  const isSettled = matches.has(self)
  for (const { member, part } of pairs) match(member, part)

  const own = pairs.find(({ member, part }) => member === self && part === matches.get(self))
  if (isSettled || !own) return matches
  const isRival = ({ member, part, cost }: Pair) =>
    part === own.part && part !== named && !matches.has(member) && compareCosts(cost.slice(0, -1), own.cost) === 0
  if (!own.isPlausible || pairs.some(isRival)) matches.delete(self)
  return matches
}

/** Finds the plant or layer that an edit was made on, if it is surely there, and brings the record of it up to date. */
export function matchOwner(owner: TrackedOwner, parts: Part[]): { part?: Part; owner: TrackedOwner } {
  const matches = pairUp(owner, parts)
  const old = owner.among[owner.index]
  const part = matches.get(old)
  // A server's description has no models, and must not make the edits forget theirs.
  const keptModel = part && !modelOf(part.fingerprint) ? modelOf(old.fingerprint) : ''
  const self = part ? memberOf(part, keptModel) : { ...old, isGone: true }
  const among = parts.flatMap((each) =>
    each === part ? self : compareFingerprints(self.fingerprint, each.fingerprint) ? memberOf(each) : [],
  )
  let gone = 0
  owner.among.forEach((member, at) => {
    if (matches.has(member)) return
    if (member === old) among.splice(at, 0, self)
    else if (gone++ < MAX_GONE) among.splice(at, 0, { ...member, isGone: true })
  })
  return { part, owner: { among, index: among.indexOf(self), isNamed: part ? part.isNamed : owner.isNamed } }
}

function memberOf({ name, fingerprint, componentId }: Part, model = ''): Member {
  return { name, fingerprint: model + fingerprint, componentId }
}

/** The record of the part that has this name now. */
export function ownerNamed(name: string, parts: Part[]): TrackedOwner | undefined {
  const part = parts.find((each) => each.name === name)
  if (!part) return undefined
  const similar = parts.filter((each) => compareFingerprints(part.fingerprint, each.fingerprint))
  return { among: similar.map((each) => memberOf(each)), index: similar.indexOf(part), isNamed: part.isNamed }
}

/** The record as an edit holds it, with nothing that is only true of this session. */
export function storedOwner({ among, index, isNamed }: TrackedOwner): Owner {
  return {
    among: among.map(({ name, fingerprint, isGone }) => ({ name, fingerprint, ...(isGone && { isGone }) })),
    index,
    ...(isNamed && { isNamed }),
  }
}
