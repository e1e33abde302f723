import type { IUniform } from 'three'
import type { KernelParameters } from '../../../backends/webgpu/compute/Kernel'
import { LOWEST_RANK_OCTAVE, RANK_OCTAVES } from '../../../streaming/jobs/treeRecord'
import { BACKDROP_EVERY, MAX_WIDENING } from '../far/BlockRuns'
import { FAR_INSTANCE, NEAR_INSTANCE, NEAR_RUN } from '../far/ImpostorDrawList'
import {
  COLUMN_ANGLE,
  FIRST_LAYER_METRES,
  LAYERS,
  LAYERS_PER_DOUBLING,
  ROW_SLOPE,
  ROWS,
  STEEPEST,
} from '../far/occlusion/OcclusionGrid'
import rankCutGlsl from '../glsl/impostors/rankCut.glsl?raw'
import type { RunImage } from './RunImage'
import treeBlocksGlsl from './treeBlocks.glsl?raw'

/** Describes a kernel that writes runs of far trees to an image, with the constants of the CPU's lists as its defines. */
export function treeKernel(
  glsl: string,
  uniforms: Record<string, IUniform>,
  buffers: KernelParameters['buffers'],
  runImage: RunImage,
): KernelParameters {
  const defines = {
    ...{ NEAR_RUN, NEAR_INSTANCE, FAR_INSTANCE, CASTER_RUN: NEAR_INSTANCE, BACKDROP_EVERY, MAX_WIDENING },
    ...{ LOWEST_RANK_OCTAVE, RANK_OCTAVES, STEEPEST: STEEPEST.toFixed(1) },
    ...{ GRID_LAYERS: LAYERS, GRID_ROWS: ROWS, COLUMN_ANGLE, ROW_SLOPE, FIRST_LAYER_METRES, LAYERS_PER_DOUBLING },
  }
  const source = [rankCutGlsl, treeBlocksGlsl, glsl].join('\n')
  return { name: 'far tree culling', glsl: source, defines, uniforms, buffers, images: { runImage } }
}
