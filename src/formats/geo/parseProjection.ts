import { metresInNamedUnit } from '../heights/units'
import type { CoordinateSystem } from './groundSize'

/** The names under which the spherical Mercator of web maps is written. */
export const WEB_MERCATOR = /auxiliary.sphere|pseudo.mercator|web.mercator|popular.visuali|google.*mercator/i

/** The size of the last unit in some WKT, which is that of its outermost system. */
function lastUnit(wkt: string): number | undefined {
  const size = [...wkt.matchAll(/UNIT\s*\[\s*"[^"]*"\s*,\s*([\d.e+-]+)/gi)].at(-1)?.[1]
  return Number(size) || undefined
}

/** ArcInfo's older form has a keyword and a value on each line. */
function parseKeywords(text: string): CoordinateSystem {
  const value = (keyword: string) => new RegExp(`^[ \\t]*${keyword}[ \\t]+(\\w+)`, 'im').exec(text)?.[1] ?? ''
  // ArcInfo's feet are US survey feet.
  const unit = (keyword: string) => metresInNamedUnit(value(keyword).replace(/^feet$/i, 'us feet'))
  const metresPerHeightUnit = unit('Zunits')
  if (!/geographic/i.test(value('Projection'))) return { metresPerUnit: unit('Units'), metresPerHeightUnit }
  return { degreesPerUnit: /^ds$/i.test(value('Units')) ? 1 / 3600 : 1, metresPerHeightUnit }
}

/** Reads the units and the Mercator projection from a `.prj` file, or from the same text inside a GeoTIFF. */
export function parseProjection(text: string): CoordinateSystem {
  if (!/(PROJ|GEOG|GEOD|LOCAL_)CR?S\s*\[/i.test(text)) return parseKeywords(text)
  const [map, vertical = ''] = text.split(/VERT_?CR?S\s*\[/i)
  const radius = Number(/(?:SPHEROID|ELLIPSOID)\s*\[\s*"[^"]*"\s*,\s*([\d.]+)/i.exec(map)?.[1]) || undefined
  const common = { radius, metresPerHeightUnit: lastUnit(vertical) }
  if (!/(PROJ|LOCAL_)CR?S\s*\[/i.test(map)) {
    const radians = lastUnit(map)
    return { ...common, degreesPerUnit: radians && radians < 1 ? (radians * 180) / Math.PI : 1 }
  }
  const parameter = (name: string) =>
    Number(new RegExp(`"(?:${name})"\\s*,([^,\\]]+)`, 'i').exec(map)?.[1]) || undefined
  const isSpherical = WEB_MERCATOR.test(map)
  const mercator = {
    isSpherical,
    scale: parameter('scale.factor[^"]*'),
    parallel: parameter('standard.parallel.1|latitude of 1st standard parallel'),
    falseNorthing: parameter('false.northing'),
  }
  const isMercator = isSpherical || /(PROJECTION|METHOD)\s*\[\s*"Mercator/i.test(map)
  return { ...common, metresPerUnit: lastUnit(map) ?? 1, mercator: isMercator ? mercator : undefined }
}
