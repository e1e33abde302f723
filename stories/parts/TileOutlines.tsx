import { Line } from '@react-three/drei'
import { memo } from 'react'
import { useTerrain, useTiles, type Region } from 'sward'
import { MathUtils } from 'three'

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

const Outline = memo(function Outline({ region }: { region: Region }) {
  const terrain = useTerrain()
  const inset = (region.maxX - region.minX) * 0.01
  const [minX, minZ, maxX, maxZ] = [region.minX + inset, region.minZ + inset, region.maxX - inset, region.maxZ - inset]
  const corners = [
    [minX, minZ],
    [maxX, minZ],
    [maxX, maxZ],
    [minX, maxZ],
  ]
  const points = Array.from({ length: 4 * STEPS + 1 }, (_, step): [number, number, number] => {
    const side = Math.floor(step / STEPS)
    const [from, to] = [corners[side % 4], corners[(side + 1) % 4]]
    const [x, z] = from.map((start, axis) => start + (to[axis] - start) * (step / STEPS - side))
    return [x, terrain.heightAt(x, z) ?? 0, z]
  })
  const step = MathUtils.clamp(Math.round(Math.log2((maxX - minX) / 4)), 0, COLORS.length - 1)
  return (
    <Line points={points} color={COLORS[step]} lineWidth={2} depthTest={false} renderOrder={1} toneMapped={false} />
  )
})

/** Outlines the drawn tiles of one plant, or of the ground. */
export function TileOutlines({ of }: { of: string }) {
  const tiles = useTiles((state) => state.tiles)
  return tiles
    .filter((tile) => tile.isDrawn && (tile.plant ?? 'ground') === of)
    .map(({ key, region }) => <Outline key={key} region={region} />)
}
