import type { TileOptions } from '../../core/description/types'
import { Mosaic } from '../../core/ground/Mosaic'
import { provideCode } from '../../core/optionalCode'
import { readElevationTile } from '../../formats/readElevationTile'
import { ElevationStream } from '../../streaming/elevation/ElevationStream'
import type { LandscapeEvents } from './LandscapeEvents'

/** Joins the stream of tiles to its decoder. `current` gives the latest options, whose `fetch` may change at any time. */
export function streamElevation(current: () => TileOptions, needsOrigin: boolean, events: LandscapeEvents) {
  provideCode({ Mosaic })
  return new ElevationStream(current(), needsOrigin, {
    // Called as a plain function, because the browser's own throws when it is called as a method of another object.
    fetch: (url, init) => (current().fetch ?? fetch)(url, init),
    decode: (bytes) => readElevationTile(bytes, current().encoding),
    onChange: events.onChange,
    onError: events.onRecoverableError,
  })
}
