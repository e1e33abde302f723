import { memo } from 'react'
import { useTerrain, useTiles, type Region } from 'sward'
import { DoubleSide, MathUtils } from 'three'

/** By a tile's width, which doubles from one level to the next. */
export const TILE_LEGEND = {
  '4 m wide or less': '#ff5d8f',
  '8 m': '#ff9f45',
  '16 m': '#fff275',
  '32 m': '#5dffd9',
  '64 m': '#6cb8ff',
  '128 m or more': '#d29bff',
}
const COLORS = Object.values(TILE_LEGEND)
const STEPS = 16
/** The line's width and height, as a share of the tile's width. Wider tiles are further away, so all lines look alike. */
const THICKNESS = 0.012
/** Two triangles for each step, between an outer and an inner row of vertices. */
const INDICES = Uint16Array.from(
  { length: 4 * STEPS * 6 },
  (_, at) => 2 * Math.floor(at / 6) + [0, 1, 2, 2, 1, 3][at % 6],
)

/** A ribbon, since drei's `<Line>` has a shader that only `WebGLRenderer` runs. It leans inward, to show from any side. */
const Outline = memo(function Outline({ region: { minX, minZ, maxX } }: { region: Region }) {
  const terrain = useTerrain()
  const width = maxX - minX
  const corners = [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
  ]
  const vertices = Array.from({ length: 4 * STEPS + 1 }, (_, step) => {
    const side = Math.floor(step / STEPS)
    const [from, to] = [corners[side % 4], corners[(side + 1) % 4]]
    const shares = from.map((start, axis) => MathUtils.lerp(start, to[axis], step / STEPS - side))
    return [0, 1].flatMap((row) => {
      const inset = THICKNESS * (0.5 + row)
      const [x, z] = shares.map((share) => width * MathUtils.lerp(inset, 1 - inset, share))
      return [minX + x, (terrain.heightAt(minX + x, minZ + z) ?? 0) + row * THICKNESS * width, minZ + z]
    })
  })
  const color = COLORS[MathUtils.clamp(Math.round(Math.log2(width / 4)), 0, COLORS.length - 1)]
  return (
    <mesh renderOrder={1}>
      <bufferGeometry>
        <bufferAttribute attach="attributes-position" args={[new Float32Array(vertices.flat()), 3]} />
        <bufferAttribute attach="index" args={[INDICES, 1]} />
      </bufferGeometry>
      <meshBasicMaterial color={color} side={DoubleSide} depthTest={false} toneMapped={false} fog={false} />
    </mesh>
  )
})

/** Outlines the drawn tiles of one plant, or of the ground. */
export function TileOutlines({ of }: { of: string }) {
  const tiles = useTiles((state) => state.tiles)
  return tiles
    .filter((tile) => tile.isDrawn && (tile.plant ?? 'ground') === of)
    .map(({ key, region }) => <Outline key={key} region={region} />)
}
