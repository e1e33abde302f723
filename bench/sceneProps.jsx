import { Biome, Daylight, Foliage, GrassLayer } from 'sward'

/** Default hills, grass and ferns. */
export const MEADOW = {
  terrainProps: {},
  children: (
    <>
      <GrassLayer />
      <Foliage type="fern" />
    </>
  ),
}

/** The alpine biome on mountains, in daylight with shadows. */
export const VALLEY = {
  terrainProps: { mountains: true, seed: 1 },
  children: <Biome type="alpine" />,
  lights: <Daylight hour={9} />,
  shadows: true,
  x: 0.3,
}
