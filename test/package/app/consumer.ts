// Each expected error shows that an entry has real types: were they to resolve to `any`, there would be none.
import type { TerrainHandle } from 'sward'
import { createLandscape } from 'sward/core'
import { TerrainControls } from 'sward/editor'
import { readHeightmap } from 'sward/formats'

export const heightAtOrigin = (terrain: TerrainHandle): number | undefined => terrain.heightAt(0, 0)

// @ts-expect-error A position is two numbers.
export const heightAtName = (terrain: TerrainHandle) => terrain.heightAt('origin', 0)

// @ts-expect-error A position is two numbers.
createLandscape({}).heightAt('origin', 0)

// @ts-expect-error A component is not a number.
export const controls: number = TerrainControls

// @ts-expect-error There is no such encoding.
void readHeightmap(new Uint8Array(), { encoding: 'unknown' })
