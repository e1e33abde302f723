import { memo, Suspense, useState, type ReactNode } from 'react'
import { useStore } from 'zustand'
import { useShallow } from 'zustand/react/shallow'
import { withoutUndefined } from '../../core/description/defaults'
import { plantSchema } from '../../core/description/plantSchema'
import type { PlacementProps, Plant } from '../../core/description/types'
import { GroundSpace } from '../../engine/scene/GroundSpace'
import { useEngine } from '../../react/context'
import { useEntry } from '../../react/useEntry'
import type { ListTile } from '../../streaming/jobs/buildList'
import { scatterFeature } from './scatterFeature'

export interface ScatterProps extends PlacementProps {
  /** Renders the plants of one tile, whose positions are in the terrain's space. */
  children: (plants: Plant[]) => ReactNode
}

const ScatterTile = memo(function ScatterTile({
  plants,
  render,
}: {
  plants: Plant[]
  render: ScatterProps['children']
}) {
  return render(plants)
})

/** Places plants like `<Foliage>` and hands them, unthinned and tile by tile, to your own renderer. */
export function Scatter({ children, ...props }: ScatterProps) {
  const marker = useEntry('<Scatter>', plantSchema, {
    role: 'plant',
    feature: scatterFeature,
    props: { ...withoutUndefined(props), kind: 'scatter' },
  })
  if (typeof children !== 'function')
    throw new Error('Sward: <Scatter> has no render function. Give it one as its child: {(plants) => …}.')
  const engine = useEngine('<Scatter>')
  const [onGround] = useState(() => new GroundSpace(engine.root))
  const name = useStore(engine.shown, ({ names }) => names?.plants.get(marker))
  // The array alternates keys and tile data, so that a shallow comparison sees every change.
  const tiles = useStore(
    engine.store,
    useShallow(({ tiles: all }) =>
      all.flatMap((tile) =>
        tile.plant === name && tile.isDrawn && tile.data.count > 0 && 'plants' in tile.data
          ? [tile.key, tile.data]
          : [],
      ),
    ),
  )
  return (
    <primitive object={marker}>
      <primitive object={onGround}>
        {tiles.map(
          (key, index) =>
            typeof key === 'string' && (
              // A tile that loads a file must not hide the landscape meanwhile.
              <Suspense key={key}>
                <ScatterTile plants={(tiles[index + 1] as ListTile).plants} render={children} />
              </Suspense>
            ),
        )}
      </primitive>
    </primitive>
  )
}
