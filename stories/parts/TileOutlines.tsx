import { Line } from '@react-three/drei'
import { memo } from 'react'
import { useTerrain, useTiles, type Region } from 'sward'

const COLORS = ['#ff5d8f', '#ff9f45', '#fff275', '#5dffd9', '#6cb8ff', '#d29bff']
const STEPS = 16
/** Metres above the ground, to clear the grass. */
const LIFT = 0.6

const Outline = memo(function Outline({ region, level }: { region: Region; level: number }) {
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
    return [x, (terrain.heightAt(x, z) ?? 0) + LIFT, z]
  })
  return <Line points={points} color={COLORS.at(level % COLORS.length)} lineWidth={2} toneMapped={false} />
})

/** Outlines the drawn tiles of one plant, or of the ground. */
export function TileOutlines({ plant }: { plant: string | undefined }) {
  const tiles = useTiles((state) => state.tiles)
  return tiles
    .filter((tile) => tile.isDrawn && tile.plant === plant)
    .map(({ key, region, level }) => <Outline key={key} region={region} level={level} />)
}
