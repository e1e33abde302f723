import { useDaylight, type DaylightProps } from '../features/daylight/Daylight'
import type { DaylightRig } from '../features/daylight/DaylightRig'
import { NodeDaylight } from '../features/daylight/tsl/NodeDaylight'

const createBackend = (renderer: object, rig: DaylightRig) => new NodeDaylight(renderer, rig)

/** A sky with clouds, a sun, a moon and stars, with their light, haze and shadows. It goes inside or outside `<Terrain>`. */
export function Daylight(props: DaylightProps) {
  return <primitive object={useDaylight(props, createBackend)} />
}
