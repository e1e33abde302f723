export interface Daylight {
  /** Degrees above the horizon. */
  elevation: number
  /** Degrees from −Z toward +X. */
  azimuth: number
  sun: string
  sunIntensity: number
  zenith: string
  /** The fog's colour too, so that far ground melts into the sky. */
  horizon: string
  cloudLight: string
  cloudShade: string
  /** About the share of the sky that clouds cover. */
  cloudiness: number
  skyLight: string
  groundLight: string
  ambientIntensity: number
}

export const DAYLIGHT = {
  noon: {
    elevation: 52,
    azimuth: 115,
    sun: '#fff5e4',
    sunIntensity: 3,
    zenith: '#3f7fd2',
    horizon: '#c6ddf0',
    cloudLight: '#ffffff',
    cloudShade: '#b4c6de',
    cloudiness: 0.45,
    skyLight: '#cfe2ff',
    groundLight: '#5f5a3c',
    ambientIntensity: 1.3,
  },
  morning: {
    elevation: 30,
    azimuth: 58,
    sun: '#ffedd0',
    sunIntensity: 3.6,
    zenith: '#3f83d4',
    horizon: '#c9ddee',
    cloudLight: '#fffaf0',
    cloudShade: '#b3c1d8',
    cloudiness: 0.42,
    skyLight: '#cfe0fa',
    groundLight: '#5f5a3c',
    ambientIntensity: 1.4,
  },
  misty: {
    elevation: 41,
    azimuth: 22,
    sun: '#ffe9bd',
    sunIntensity: 5.2,
    zenith: '#b5d3dc',
    horizon: '#e0e6bf',
    cloudLight: '#fffdf0',
    cloudShade: '#dfe6d8',
    cloudiness: 0.3,
    skyLight: '#d5e6e0',
    groundLight: '#8a8250',
    ambientIntensity: 2.3,
  },
  golden: {
    elevation: 14,
    azimuth: 28,
    sun: '#ffd09a',
    sunIntensity: 4.4,
    zenith: '#4f8fcc',
    horizon: '#f7dcae',
    cloudLight: '#fff0d4',
    cloudShade: '#b9aab0',
    cloudiness: 0.4,
    skyLight: '#c8d4f0',
    groundLight: '#6b5a3a',
    ambientIntensity: 1.5,
  },
  dusk: {
    elevation: 4,
    azimuth: -20,
    sun: '#ff9a5c',
    sunIntensity: 3,
    zenith: '#2a4680',
    horizon: '#f0a066',
    cloudLight: '#ffa877',
    cloudShade: '#6a5270',
    cloudiness: 0.48,
    skyLight: '#9aa4dc',
    groundLight: '#40343a',
    ambientIntensity: 1.1,
  },
  night: {
    elevation: 15,
    azimuth: 20,
    sun: '#7f9cd8',
    sunIntensity: 0.3,
    zenith: '#040818',
    horizon: '#15264a',
    cloudLight: '#33466f',
    cloudShade: '#0b1329',
    cloudiness: 0.35,
    skyLight: '#5570b8',
    groundLight: '#0a0e18',
    ambientIntensity: 0.45,
  },
} satisfies Record<string, Daylight>

export type TimeOfDay = keyof typeof DAYLIGHT

/** The unit vector toward the sun. */
export function sunDirection({ elevation, azimuth }: Daylight): [number, number, number] {
  const [up, round] = [elevation, azimuth].map((degrees) => (degrees * Math.PI) / 180)
  return [Math.sin(round) * Math.cos(up), Math.sin(up), -Math.cos(round) * Math.cos(up)]
}
