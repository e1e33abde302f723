export type Range = readonly [min: number, max: number]
/** Metres on the map. */
export type Point = readonly [x: number, z: number]

/** `base + amplitude × n`, where n is bell-shaped in 0..1 and varies over about `1 / frequency` metres. */
export interface NoiseValue {
  base: number
  amplitude: number
  frequency: number
}

/** The same for every plant, uniformly random in a range, or read from noise at the plant's position. */
export type Value = number | Range | NoiseValue

/** A CSS colour or a hex number. In JSX, three's `Color` works too. */
export type ColorValue = string | number

/** A file: its URL or its contents. */
export type FileSource = string | URL | Blob | ArrayBuffer | Uint8Array

/** Samples in rows, from the −Z edge and the −X edge. Unsigned 8- and 16-bit arrays count as integer images. */
export interface Samples {
  data: ArrayLike<number>
  width: number
  height: number
}
