import { Box3, Vector3, type Color, type MeshStandardMaterial } from 'three'
import { cutoffOf } from '../cutoff'
import type { PlantPart } from '../PlantModel'
import { findPieces, measurePiece, sumOf, type Piece } from './pieces'
import type { Steps } from '../runInSlices'
import { surfaceColor, type SurfaceColor } from './surfaceColor'
import { type Texels } from './Texels'

/** The pieces of one part that are treated alike. */
export interface Section {
  part: PlantPart
  texels: Texels | undefined
  pieces: Piece[]
  isLeaves: boolean | undefined
  /** Whether its pieces are separate leaves, which are thinned. Wood and a low-poly tree's crown are simplified. */
  isThinned: boolean
}

interface Candidate extends SurfaceColor {
  part: PlantPart
  piece: Piece
  isLeaf: boolean
  isThinned: boolean
}

const LEAF_NAME = /lea[fv]|foliage|needle|frond|crown|canopy|petal|blossom/i
const SOLID_NAME = /bark|trunk|wood|stump|rock|stone/i
/** A part with this many small pieces or sheets holds leaves, whatever their colour. */
const MANY = 20
/** These are shares of the plant's size. */
const SMALL_RADIUS = 0.08
const FOOT_HEIGHT = 0.1
/** A plant under this many metres is a herb, whose stem is no trunk. */
const HERB_SIZE = 1
/** A piece is slender below this area over its squared radius, and bulky above. A ball has 4. */
const SLENDER = 2.5

const isGreen = ({ r, g, b }: Color) => g > 1.1 * r && g > 1.15 * b

const isSlender = ({ area, radius }: Piece) => area / radius ** 2 < SLENDER

function differs(a: Color, b: Color): boolean {
  const gap = (first: number, second: number) => Math.abs(Math.sqrt(first) - Math.sqrt(second))
  return gap(a.r, b.r) + gap(a.g, b.g) + gap(a.b, b.b) > 0.25
}

export function boundsOf(pieces: Piece[]): Box3 {
  return pieces.reduce((bounds, piece) => bounds.union(piece.bounds), new Box3())
}

/** A low-poly tree may be one piece, with its colours in a palette or its vertices. This parts its crown from its trunk. */
function* splitCrown(part: PlantPart, piece: Piece, texels: Texels | undefined): Steps<Piece[]> {
  const halves: number[][] = [[], []]
  for (let at = 0; at < piece.indices.length; at += 3) {
    const corners = piece.indices.slice(at, at + 3)
    const { color } = surfaceColor(part, texels, corners, 1)
    halves[Number(isGreen(color.multiply((part.material as MeshStandardMaterial).color)))].push(...corners)
    if (at % 256 === 0) yield
  }
  if (halves.some(({ length }) => length === 0)) return [piece]
  const trunk = yield* measurePiece(part.geometry, halves[0])
  const crown = yield* measurePiece(part.geometry, halves[1])
  return isSlender(trunk) && crown.center.y - trunk.center.y > 0.3 * piece.radius ? [trunk, crown] : [piece]
}

/** Judges each piece of a part by its cut-out, its name, its colour and its shape, in that order. */
function* judgePart(
  part: PlantPart,
  pieces: Piece[],
  texels: Texels | undefined,
  size: number,
  plantArea: number,
): Steps<Candidate[]> {
  const name = `${part.material.name} ${part.geometry.name}`
  // A name such as "BarkAndLeaves" says nothing about any one piece.
  const named = LEAF_NAME.test(name) === SOLID_NAME.test(name) ? undefined : LEAF_NAME.test(name)
  const isSheet = ({ flatness }: Piece) => flatness > 0.4
  const isSmall = ({ radius }: Piece) => radius < SMALL_RADIUS * size
  const sheets = pieces.filter(isSheet)
  // Marks on bark are sheets too, but they add up to little.
  const hasManySheets = sheets.length >= MANY && sumOf(sheets, ({ area }) => area) > 0.1 * plantArea
  const hasManySmall = pieces.filter(isSmall).length >= MANY
  const candidates: Candidate[] = []
  const judged: Piece[] = []
  for (const piece of pieces)
    judged.push(
      ...(piece.radius > 0.3 * size && named === undefined ? yield* splitCrown(part, piece, texels) : [piece]),
    )
  for (const piece of judged) {
    const { color, clear } = surfaceColor(part, texels, piece.indices, 24)
    color.multiply((part.material as MeshStandardMaterial).color)
    const isCutOut = cutoffOf(part.material) > 0 && (clear > 0.1 || (isSheet(piece) && (clear > 0 || !texels)))
    const isLeaf = isCutOut || (named ?? (isGreen(color) || (hasManySheets && isSheet(piece))))
    const isThinned = isLeaf && (isCutOut || isSheet(piece) || (hasManySmall && isSmall(piece)))
    candidates.push({ part, piece, color, clear, isLeaf, isThinned })
    yield
  }
  return candidates
}

/** Whether a piece is a crown of any colour: a bulky shape that a slender trunk of another colour holds up. */
function isCrown({ piece, color }: Candidate, trunk: Candidate): boolean {
  const isAbove = piece.bounds.min.y > trunk.piece.bounds.min.y + 0.3 * trunk.piece.radius
  return isAbove && !isSlender(piece) && isSlender(trunk.piece) && differs(color, trunk.color)
}

/** Splits the parts of one level into leaves and wood, also where one material holds both. */
export function* findLeaves(parts: PlantPart[], texelsOf: (part: PlantPart) => Texels | undefined): Steps<Section[]> {
  const piecesByPart: Piece[][] = []
  for (const { geometry } of parts) piecesByPart.push(yield* findPieces(geometry))
  const bounds = boundsOf(piecesByPart.flat())
  const size = Math.max(...bounds.getSize(new Vector3()))
  const plantArea = sumOf(piecesByPart.flat(), ({ area }) => area)
  let all: Candidate[] = []
  for (const [index, part] of parts.entries())
    all = all.concat(yield* judgePart(part, piecesByPart[index], texelsOf(part), size, plantArea))

  const [trunk] = all
    .filter(({ isLeaf, piece }) => !isLeaf && piece.bounds.min.y < bounds.min.y + FOOT_HEIGHT * size)
    .sort((a, b) => b.piece.area - a.piece.area)
  if (trunk && !all.some(({ isThinned }) => isThinned))
    for (const candidate of all) candidate.isLeaf ||= isCrown(candidate, trunk)
  const areaOf = (candidates: Candidate[]) => sumOf(candidates, ({ piece }) => piece.area)
  const hasLeaves = areaOf(all.filter(({ isLeaf }) => isLeaf)) > 0.02 * areaOf(all)

  // A rock has no leaves, and a herb has no wood. Neither is split, so `tint` colours all of it.
  const leavesOf = ({ isLeaf }: Candidate) => (hasLeaves ? isLeaf || !trunk || size < HERB_SIZE : undefined)
  const sections: Section[] = []
  for (const candidate of all) {
    const { part, piece, isThinned } = candidate
    const isLeaves = leavesOf(candidate)
    const section = sections.find((s) => s.part === part && s.isLeaves === isLeaves && s.isThinned === isThinned)
    if (section) section.pieces.push(piece)
    else sections.push({ part, texels: texelsOf(part), pieces: [piece], isLeaves, isThinned })
  }
  return sections
}
