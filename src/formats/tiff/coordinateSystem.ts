import type { GeoTIFFImage } from 'geotiff'
import { MERCATORS, METRES_IN_UNIT, SYSTEMS_BY_UNIT } from '../geo/epsgTable'
import type { CoordinateSystem } from '../geo/groundSize'
import type { Mercator } from '../geo/mercatorScale'
import { parseProjection, WEB_MERCATOR } from '../geo/parseProjection'

type GeoKeys = NonNullable<ReturnType<GeoTIFFImage['getGeoKeys']>>

const [PROJECTED, GEOGRAPHIC] = [1, 2]
const USER_DEFINED = 32767
const MERCATOR_TRANSFORM = 7
/** Esri's and Google's own codes for Web Mercator, also as they come out when cut to a GeoKey's 16 bits. */
const WEB_MERCATOR_ALIASES = [102100, 102113, 900913].flatMap((code) => [code, code & 0xffff])
/** Esri's and OSGeo's own codes for World Mercator, which EPSG calls 3395. */
const WORLD_MERCATOR_ALIASES = [54004, 41001]
/** Radians, arc-minutes, arc-seconds, grads and gons, by their EPSG code. */
const DEGREES_IN_UNIT: Partial<Record<number, number>> = {
  9101: 180 / Math.PI,
  9103: 1 / 60,
  9104: 1 / 3600,
  9105: 0.9,
  9106: 0.9,
}
/** NTF (Paris) and the other geographic systems whose unit is the grad. */
const SYSTEMS_IN_GRADS = [4807, 4810, 4811, 4816, 4821, 4901, 4902]

/** The metres in the unit of a projected or vertical system. */
function unitOfSystem(code: number | undefined): number | undefined {
  if (!code || code === USER_DEFINED) return undefined
  const isInRun = (run: string) => {
    const [first, last = first] = run.split('-').map(Number)
    return code >= first && code <= last
  }
  const unit = Object.entries(SYSTEMS_BY_UNIT).find(([, runs]) => runs.split(' ').some(isInRun))?.[0]
  return unit ? METRES_IN_UNIT[Number(unit)] : 1
}

function mercatorOf(keys: GeoKeys, citations: string): Mercator | undefined {
  const code = keys.ProjectedCSTypeGeoKey
  if (WEB_MERCATOR_ALIASES.includes(code)) return { isSpherical: true }
  if (WORLD_MERCATOR_ALIASES.includes(code)) return MERCATORS[3395]
  if (code && code !== USER_DEFINED) return MERCATORS[code]
  const isWeb = WEB_MERCATOR.test(citations)
  if (keys.ProjCoordTransGeoKey !== MERCATOR_TRANSFORM)
    return isWeb && !keys.ProjCoordTransGeoKey ? { isSpherical: true } : undefined
  const isSphere = keys.GeogSemiMinorAxisGeoKey && keys.GeogSemiMinorAxisGeoKey === keys.GeogSemiMajorAxisGeoKey
  return {
    isSpherical: isWeb || isSphere || keys.GeogInvFlatteningGeoKey === 0,
    scale: keys.ProjScaleAtNatOriginGeoKey,
    parallel: keys.ProjStdParallel1GeoKey,
    falseNorthing: keys.ProjFalseNorthingGeoKey,
  }
}

/**
 * Reads the GeoKeys. Whatever they leave out comes from the text that Esri's tools put in a citation or a `.prj` file.
 */
export function coordinateSystem(keys: GeoKeys, projection = ''): CoordinateSystem {
  const citations = `${keys.GTCitationGeoKey} ${keys.PCSCitationGeoKey} ${keys.GeogCitationGeoKey}`
  const written = parseProjection(/ESRI PE String =(.*)/s.exec(citations)?.[1] ?? projection)
  const common = {
    radius: keys.GeogSemiMajorAxisGeoKey ?? written.radius,
    metresPerHeightUnit:
      METRES_IN_UNIT[keys.VerticalUnitsGeoKey] ??
      unitOfSystem(keys.VerticalCSTypeGeoKey) ??
      written.metresPerHeightUnit,
  }
  const model = keys.GTModelTypeGeoKey
  const mercator = mercatorOf(keys, citations) ?? written.mercator
  const metresPerUnit =
    METRES_IN_UNIT[keys.ProjLinearUnitsGeoKey] ??
    keys.ProjLinearUnitSizeGeoKey ??
    unitOfSystem(keys.ProjectedCSTypeGeoKey) ??
    written.metresPerUnit ??
    (model === PROJECTED || mercator ? 1 : undefined)
  if (model !== GEOGRAPHIC && (metresPerUnit || !keys.GeographicTypeGeoKey))
    return { ...common, metresPerUnit, mercator, degreesPerUnit: metresPerUnit ? undefined : written.degreesPerUnit }
  const isInGrads = !keys.GeogAngularUnitsGeoKey && SYSTEMS_IN_GRADS.includes(keys.GeographicTypeGeoKey)
  return { ...common, degreesPerUnit: isInGrads ? 0.9 : (DEGREES_IN_UNIT[keys.GeogAngularUnitsGeoKey] ?? 1) }
}
