/** What a file can be used as, each with the names that suggest it. The first that matches is the guess. */
const NAMES = {
  'Ember layers': /\.(terrain|xml)$/,
  'NeL vegetation': /\.veget(set|desc)$/,
  'NeL shape': /\.veget$/,
  landscape: /\.json$/,
  edits: /\.swed$/,
  'ground model': /(ground|island|terrain).*\.gl(b|tf)$/,
  'plant model': /\.gl(b|tf)$/,
  mask: /(mask|density|splat).*\.(png|jpe?g|webp|tiff?)$/,
  'card opacity': /(alpha|opacity).*\.(png|jpe?g|webp)$/,
  'card image': /(grass|bush|card|clump)(?!.*height).*\.(png|jpe?g|webp)$/,
  heightmap: /\.(png|jpe?g|webp|tiff?|exr|raw|r8|r16|r32|hgt|bin|asc|xyz|csv|grd|zip|gz)$/,
}
const MODEL_PART = /^(?!.*(height|mask)).*\.(bin|png|jpe?g|webp|avif|ktx2)$/

export type Role = keyof typeof NAMES | 'part of a model' | 'unknown'
export const ROLES = [...Object.keys(NAMES), 'part of a model', 'unknown'] as Role[]

export interface DroppedFile {
  file: File
  role: Role
}

/** Guesses by the names. Images and buffers that come with a glTF are taken to belong to it. */
export function guessRoles(files: File[]): DroppedFile[] {
  const hasModel = files.some(({ name }) => NAMES['plant model'].test(name.toLowerCase()))
  return files.map((file) => {
    const name = file.name.toLowerCase()
    const guess = Object.entries(NAMES).find(([, pattern]) => pattern.test(name))?.[0] as Role | undefined
    return { file, role: hasModel && MODEL_PART.test(name) ? 'part of a model' : (guess ?? 'unknown') }
  })
}
