import colorNames from 'color-name'

/** Looks up a CSS colour name. It has its own file so that only apps that call it bundle the `color-name` table. */
export function namedColor(name: string): number | undefined {
  if (Object.hasOwn(colorNames, name))
    return colorNames[name as keyof typeof colorNames].reduce((hex, part) => hex * 256 + part)
}
