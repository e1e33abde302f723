import { Color, InstancedMesh, Matrix4, type BufferGeometry } from 'three'
import type { Region } from '../../../core/region'
import type { World } from '../../../core/World'
import { sampleGradient } from '../../../engine/plants/colors'
import type { FoliagePlantLayer } from '../../../features/foliage/FoliagePlantLayer'
import { instanceWriter, Row } from '../../../streaming/jobs/buildInstances'

function withoutWind(geometry: BufferGeometry): BufferGeometry {
  return geometry.clone().deleteAttribute('bendWeight')
}

function tintOf(tints: Color[], rows: number[], at: number): Color {
  const tint = sampleGradient(tints, rows[at + Row.tone], new Color())
  return tint.multiply(new Color().fromArray(rows, at + Row.paint))
}

/** Returns one instanced mesh for each part of each variant of a plant, at its finest level, in the ground's space. */
export function plantMeshes(world: World, layer: FoliagePlantLayer, region: Region): InstancedMesh[] {
  const { name } = layer.tree
  const planting = world.planting(name)
  const { variants } = layer.model!
  const write = instanceWriter(world, { name, region } as Parameters<typeof instanceWriter>[1])
  const rows: number[] = []
  planting.forEachPlant(region, planting.plan.density, (site, field) => write(rows, site, field))
  const starts = Array.from({ length: rows.length / Row.length }, (_, index) => index * Row.length)

  const matrix = new Matrix4()
  return variants.flatMap(({ levels }, variant) => {
    const own = starts.filter((at) => rows[at + Row.variant] % variants.length === variant)
    return (own.length > 0 ? levels[0] : []).map(({ geometry, material, isLeaves }) => {
      const mesh = new InstancedMesh(withoutWind(geometry), material, own.length)
      mesh.name = variants.length > 1 ? `${name} ${variant + 1}` : name
      own.forEach((at, index) => {
        for (let axis = 0; axis < 9; axis++)
          matrix.elements[4 * Math.floor(axis / 3) + (axis % 3)] =
            rows[at + Row.axes + axis] * (layer.props.modelScale ?? 1)
        mesh.setMatrixAt(
          index,
          matrix.setPosition(region.minX + rows[at + Row.x], rows[at + Row.y], region.minZ + rows[at + Row.z]),
        )
      })
      const colors = isLeaves === false ? [] : own.map((at) => tintOf(layer.tints, rows, at))
      if (colors.some((color) => color.getHex() !== 0xffffff))
        colors.forEach((color, index) => mesh.setColorAt(index, color))
      return mesh
    })
  })
}
