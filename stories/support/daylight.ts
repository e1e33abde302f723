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
    horizon: '#cfe0ee',
    skyLight: '#cfe2ff',
    groundLight: '#5f5a3c',
    ambientIntensity: 1.3,
  },
  morning: {
    elevation: 30,
    azimuth: 58,
    sun: '#ffedd0',
    sunIntensity: 3.6,
    zenith: '#4a86d0',
    horizon: '#d9e4ea',
    skyLight: '#cfe0fa',
    groundLight: '#5f5a3c',
    ambientIntensity: 1.4,
  },
  golden: {
    elevation: 14,
    azimuth: 28,
    sun: '#ffd09a',
    sunIntensity: 4.4,
    zenith: '#5b8ac6',
    horizon: '#f2dab6',
    skyLight: '#c8d4f0',
    groundLight: '#6b5a3a',
    ambientIntensity: 1.5,
  },
  dusk: {
    elevation: 4,
    azimuth: -20,
    sun: '#ff9a5c',
    sunIntensity: 3,
    zenith: '#2c3a6b',
    horizon: '#d9a08a',
    skyLight: '#9aa4dc',
    groundLight: '#40343a',
    ambientIntensity: 1.1,
  },
} satisfies Record<string, Daylight>

export type TimeOfDay = keyof typeof DAYLIGHT

/** The unit vector toward the sun. */
export function sunDirection({ elevation, azimuth }: Daylight): [number, number, number] {
  const [up, round] = [elevation, azimuth].map((degrees) => (degrees * Math.PI) / 180)
  return [Math.sin(round) * Math.cos(up), Math.sin(up), -Math.cos(round) * Math.cos(up)]
}
