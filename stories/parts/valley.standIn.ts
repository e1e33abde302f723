/** Samples of a plain valley, in place of the story's PNG. For a file, give its URL: heightmap="/valley.png". */
export const valley = {
  width: 129,
  height: 129,
  data: Uint16Array.from({ length: 129 * 129 }, (_, at) => 65535 * Math.sin(((at % 129) - 64) / 41) ** 2),
}
