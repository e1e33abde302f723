import colorNames from 'color-name'

/** In a file of its own, because bundlers keep `color-name` for any file that they keep and that imports it. */
export function namedColor(name: string): number | undefined {
  if (Object.hasOwn(colorNames, name))
    return colorNames[name as keyof typeof colorNames].reduce((hex, part) => hex * 256 + part)
}
