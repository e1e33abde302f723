import type { Namesake, Owner } from './editTypes'
import { compareFingerprints, modelOf, type Part } from './fingerprint'

/** An `Owner` that also records the component id of each namesake. The ids are valid only on the current page. */
export interface TrackedOwner extends Owner {
  among: (Namesake & { componentId?: number })[]
}

type Member = TrackedOwner['among'][number]

interface Pair {
  member: Member
  part: Part
  /**
   * Lower costs are likelier matches. They are compared number by number, and the last number only compares the names.
   */
  cost: number[]
  /** Whether there is any evidence that the two are the same, beyond neither having another match. */
  isPlausible: boolean
}

/** At most this many unmounted namesakes are remembered, since every remount with new props leaves another behind. */
const MAX_GONE = 16

function pairOf(member: Member, part: Part): Pair | undefined {
  const comparison = compareFingerprints(member.fingerprint, part.fingerprint)
  if (!comparison) return undefined
  const { distance, shared } = comparison
  const areMounted = member.componentId !== undefined && part.componentId !== undefined
  const isSameComponent = areMounted && member.componentId === part.componentId
  const isOtherComponent = areMounted && !isSameComponent
  if (isOtherComponent && distance > 0) return undefined
  // Equal props outweigh an equal component, since React reuses components for other items in a list with index keys.
  // The exception is an unmounted plant: another component may have reached its props by chance, as when a slider
  // moves.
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

/** Pairs the namesakes that an edit recorded with the current parts, taking the likeliest pairs first. */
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
  // Parts whose props are all equal can be told apart only by their order.
  const [twins, twinParts] = [among, parts].map((list) => list.filter((each) => each.fingerprint === self.fingerprint))
  if (self.componentId === undefined && twins.length > 1 && twins.length === twinParts.length)
    twins.forEach((twin, at) => match(twin, twinParts[at] as Part))
  const isMatchedAlready = matches.has(self)
  for (const { member, part } of pairs) match(member, part)

  const own = pairs.find(({ member, part }) => member === self && part === matches.get(self))
  if (isMatchedAlready || !own) return matches
  const isRival = ({ member, part, cost }: Pair) =>
    part === own.part && part !== named && !matches.has(member) && compareCosts(cost.slice(0, -1), own.cost) === 0
  if (!own.isPlausible || pairs.some(isRival)) matches.delete(self)
  return matches
}

/** Finds the plant or layer that an edit was made on, unless the match is doubtful. Also returns an updated `Owner`. */
export function matchOwner(owner: TrackedOwner, parts: Part[]): { part?: Part; owner: TrackedOwner } {
  const matches = pairUp(owner, parts)
  const old = owner.among[owner.index]
  const part = matches.get(old)
  // A server's description has no models, so keep the model's hash from the old fingerprint.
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

/** Returns an `Owner` for the part that has this name now. */
export function ownerNamed(name: string, parts: Part[]): TrackedOwner | undefined {
  const part = parts.find((each) => each.name === name)
  if (!part) return undefined
  const similar = parts.filter((each) => compareFingerprints(part.fingerprint, each.fingerprint))
  return { among: similar.map((each) => memberOf(each)), index: similar.indexOf(part), isNamed: part.isNamed }
}

/** Returns the `Owner` as an edit stores it, without the component ids. */
export function storedOwner({ among, index, isNamed }: TrackedOwner): Owner {
  return {
    among: among.map(({ name, fingerprint, isGone }) => ({ name, fingerprint, ...(isGone && { isGone }) })),
    index,
    ...(isNamed && { isNamed }),
  }
}
