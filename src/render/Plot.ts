import type { Object3D } from 'three'
import { withDefaults } from '../core/description/defaults'
import type { Named } from '../core/description/names'
import type { PlantDescription } from '../core/description/types'
import { SurfaceGround } from '../core/ground/SurfaceGround'
import type { World } from '../core/World'
import type { BladeTile } from '../streaming/jobs/buildBlades'
import type { InstanceTile } from '../streaming/jobs/buildInstances'
import { PlantTree } from '../streaming/PlantTree'
import type { EnvironmentProbe } from './EnvironmentProbe'
import type { Field } from './Field'
import { FoliageRenderer } from './foliage/FoliageRenderer'
import { ModelSlot } from './foliage/ModelSlot'
import { GrassRenderer } from './grass/GrassRenderer'
import type { Palette } from './ground/Palette'
import type { Renderer } from './Renderer'
import { SurfaceTint } from './surface/SurfaceTint'

/** Untinted ground shows between thinned blades, so there they thin this much later. */
const CLOSENESS_WITHOUT_TINT = 1.6

export interface PlotContext {
  field: Field
  probe: EnvironmentProbe
  palette: Palette
  root: Object3D
  /** The scenes of the glTF files that have loaded, by URL. */
  files: ReadonlyMap<string, Object3D>
  onChange(): void
  onError(error: unknown): void
}

/** One named plant: its tiles, and whatever draws them. */
export interface Plot {
  readonly tree: PlantTree
  readonly renderer?: Renderer
  readonly isLoading: boolean
  set(plant: Named<PlantDescription>, tintsSurface: boolean): void
  dispose(): void
}

function grassPlot(world: World, name: string, { field, probe, palette, root }: PlotContext): Plot {
  const tree = new PlantTree<BladeTile>(world, name, 'blades')
  const renderer = new GrassRenderer(tree, field, probe)
  let tint: SurfaceTint | undefined
  const removeTint = () => {
    tint?.removeFromParent().dispose()
    tint = undefined
  }
  return {
    tree,
    renderer,
    isLoading: false,
    set(plant, tintsSurface) {
      const { ground } = tree.world
      const isSurface = ground instanceof SurfaceGround
      renderer.set(withDefaults(plant), isSurface && !tintsSurface ? CLOSENESS_WITHOUT_TINT : 1)
      const { color, style } = renderer.look.cover
      const entry = palette.styleOf({ kind: 'grass', name })
      entry.color.copy(color)
      entry.style.copy(style)
      if (!isSurface || !tintsSurface) return removeTint()
      if (!tint) root.add((tint = new SurfaceTint()))
      tint.set(ground, tree.planting, color, style.w)
    },
    dispose: removeTint,
  }
}

function foliagePlot(world: World, name: string, { field, files, onChange, onError }: PlotContext): Plot {
  const tree = new PlantTree<InstanceTile>(world, name, 'instances')
  const renderer = new FoliageRenderer(tree, field)
  const slot = new ModelSlot({
    onModel(model) {
      renderer.setModel(model)
      onChange()
    },
    onError,
  })
  return {
    tree,
    renderer,
    get isLoading() {
      return slot.isLoading
    },
    set(plant) {
      const props = withDefaults(plant)
      renderer.set(props)
      slot.set(props, 'src' in props && props.src ? files.get(props.src) : undefined)
    },
    dispose: () => slot.dispose(),
  }
}

function scatterPlot(world: World, name: string): Plot {
  return { tree: new PlantTree(world, name, 'list'), isLoading: false, set() {}, dispose() {} }
}

export const PLOTS = { grass: grassPlot, foliage: foliagePlot, scatter: scatterPlot }
