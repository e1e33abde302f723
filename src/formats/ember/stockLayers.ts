import type { Rule } from '../../core/description/types'

/** This many metres stand for the open end of a height range, since JSON has no infinity. */
const FAR = 1e6

interface StockShader {
  shader: string
  color: string
  rule?: Rule
}

/** The layers of WorldForge's stock world, from the bottom up. Ember gets them from its server, not from the XML. */
export function stockShaders(water: number): StockShader[] {
  return [
    { shader: 'rock', color: '#7d786f' },
    { shader: 'sand', color: '#c9b583', rule: { height: [water - 2, water + 1.5] } },
    // Ember's terrain library, Mercator, has full grass up to its slope of 0.5 and none at 1: 45° and 63.4° along an
    // axis.
    {
      shader: 'grass',
      color: '#4c6b28',
      rule: { height: [water + 1, water + 80], slope: [0, 54.2], feather: { slope: 18.4 } },
    },
    // Silt's coverage rises from 0 at the water's surface to 1 at a depth of 10 m.
    { shader: 'silt', color: '#3f3a2c', rule: { height: [-FAR, water - 5], feather: { height: 10 } } },
    { shader: 'snow', color: '#eef2f5', rule: { height: [water + 110, FAR] } },
  ]
}

/** The colours of leaves, dirt and ploughed earth, by their `areaindex`. */
export const STOCK_AREA_COLORS: Partial<Record<number, string>> = { 6: '#6b5330', 7: '#8a7355', 8: '#54402c' }
export const EARTH_COLOR = '#77684a'
