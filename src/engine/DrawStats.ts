export interface DrawTotals {
  /** Plants drawn in the camera's pass. */
  plants: number
  /** Plants held in resident tiles. */
  plantsStored: number
  /** Triangles in the camera's pass, without shadow passes. */
  triangles: number
  drawCalls: number
  /** Bytes of the buffers and textures that Sward made. */
  bytes: number
}

/** What a terrain holds and what its default camera draws. Each feature adds its own share. */
export class DrawStats {
  readonly totals: DrawTotals = { plants: 0, plantsStored: 0, triangles: 0, drawCalls: 0, bytes: 0 }
  readonly byPlant = new Map<string, { plants: number; triangles: number }>()

  /**
   * Counts the drawn plants of one name. Their triangles are not added to the totals, which `addDraw` counts with the
   * padding of each draw.
   */
  addPlants(name: string, plants: number, triangles: number): void {
    const known = this.byPlant.get(name) ?? { plants: 0, triangles: 0 }
    this.byPlant.set(name, { plants: known.plants + plants, triangles: known.triangles + triangles })
    this.totals.plants += plants
  }

  addDraw(triangles: number): void {
    this.totals.triangles += triangles
    this.totals.drawCalls += Number(triangles > 0)
  }
}
