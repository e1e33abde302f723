import { useState } from 'react'
import { TerrainLayer, type Point } from 'sward'
import { SplineCurve, Vector2 } from 'three'
import { DragHandle } from './DragHandle'

/** A road along a spline, with a handle on each of its points but the two ends. */
export function DraggableRoad({ through }: { through: Point[] }) {
  const [points, setPoints] = useState(through)
  const curve = new SplineCurve(points.map((point) => new Vector2(...point)))
  const path = curve.getPoints(8 * (points.length - 1)).map((point) => point.toArray())
  return (
    <TerrainLayer name="road" color="#9a8261" areas={[{ path, width: 3.2, feather: 1 }]}>
      {points.slice(1, -1).map((point, index) => (
        <DragHandle key={index} at={point} onDrag={(to) => setPoints((all) => all.with(index + 1, to))} />
      ))}
    </TerrainLayer>
  )
}
