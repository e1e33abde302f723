import type { Region } from '../region'
import { between, fields, validate } from './fields'

const edge = between(-Infinity, Infinity, 'metres')
const regionSchema = fields({ minX: edge, minZ: edge, maxX: edge, maxZ: edge })

export function validateRegion(region: Region, method = 'plantsIn'): void {
  const { minX, minZ, maxX, maxZ } = region ?? {}
  validate(regionSchema, { minX, minZ, maxX, maxZ }, `${method}'s region`)
  if (minX > maxX || minZ > maxZ)
    throw new Error(`Sward: ${method}'s region has a minimum above its maximum. Swap them.`)
}
