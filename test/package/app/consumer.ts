// Each expected error shows that an entry has real types: were they to resolve to `any`, there would be none.
import type { TerrainHandle } from 'sward'
import { createLandscape } from 'sward/core'
import { TerrainControls } from 'sward/editor'
import { readHeightmap } from 'sward/formats'
import type * as webgpu from 'sward/webgpu'

export const heightAtOrigin = (terrain: TerrainHandle): number | undefined => terrain.heightAt(0, 0)

// @ts-expect-error A position is two numbers.
export const heightAtName = (terrain: TerrainHandle) => terrain.heightAt('origin', 0)

// @ts-expect-error A position is two numbers.
createLandscape({}).heightAt('origin', 0)

// @ts-expect-error A component is not a number.
export const controls: number = TerrainControls

// @ts-expect-error There is no such encoding.
void readHeightmap(new Uint8Array(), { encoding: 'unknown' })

export const sameHandle = (terrain: webgpu.TerrainHandle): TerrainHandle => terrain

export const darker: webgpu.GrassLayerProps = { shader: { color: ({ color }) => color.mul(0.5) } }

// @ts-expect-error A hook gets no such node.
export const misspelt: webgpu.GrassLayerProps = { shader: { color: ({ colour }) => colour } }
