/** What a file can be used as, each with the names that suggest it. The first that matches is the guess. */
const NAMES = {
  'Ember layers': /\.(terrain|xml)$/,
  'NeL vegetation': /\.veget(set|desc)$/,
  'NeL shape': /\.veget$/,
  landscape: /\.json$/,
  edits: /\.swed$/,
  'ground model': /(ground|island|terrain).*\.gl(b|tf)$/,
  'plant model': /\.gl(b|tf)$/,
  mask: /(mask|density|splat).*\.(png|jpe?g|webp)$/,
  'card opacity': /(alpha|opacity).*\.(png|jpe?g|webp)$/,
  'card image': /(grass|bush|card|clump)(?!.*height).*\.(png|jpe?g|webp)$/,
  heightmap: /./,
}

export type Role = keyof typeof NAMES
export const ROLES = Object.keys(NAMES) as Role[]

export const guessRole = ({ name }: File): Role =>
  ROLES.find((role) => NAMES[role].test(name.toLowerCase())) ?? 'heightmap'

/** A glTF, which may come with its buffers and textures; or else the first. */
export const mainFile = (files: File[]) => files.find((file) => guessRole(file).endsWith('model')) ?? files[0]
