export const RAW_EXTENSIONS = ['raw', 'r8', 'r16', 'r32', 'hgt']

/** Returns the last part of a path or URL in lower case. A `.gz` is dropped, since servers often unpack such files. */
function baseName(name = ''): string {
  if (/^(data|blob):/i.test(name)) return ''
  const withoutQuery = name.replace(/(\.\w+)[?#].*$/s, '$1')
  return withoutQuery.split(/[/\\]/).at(-1)!.toLowerCase().replace(/\.gz$/, '')
}

export function extensionOf(name: string | undefined): string {
  return /\.(\w+)$/.exec(baseName(name))?.[1] ?? ''
}

/** The latitude of the south edge, from an SRTM name such as N46E007.hgt. */
export function latitudeOf(name: string | undefined): number | undefined {
  const match = /([ns])([0-8]\d)_?[ew]\d{3}/.exec(baseName(name))
  return match ? Number(match[2]) * (match[1] === 's' ? -1 : 1) : undefined
}
