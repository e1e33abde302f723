import { Material, MathUtils } from 'three'

/** Makes a property of a material read a function, until something assigns to it. */
export function compute<Name extends keyof Material>(material: Material, name: Name, get: () => Material[Name]): void {
  const set = (value: unknown) => Object.defineProperty(material, name, { value, writable: true })
  Object.defineProperty(material, name, { get, set, configurable: true, enumerable: true })
}

/** Makes three choose a material's program again whenever `otherVersion` changes, as well as on `needsUpdate`. */
export function followVersion(material: Material, otherVersion: () => number): void {
  let version = 0
  let known = otherVersion()
  Object.defineProperty(material, 'version', {
    get: () => (known === (known = otherVersion()) ? version : ++version),
    set: (value: number) => void (version = value),
  })
}

/**
 * A material that three treats as another one, but whose prototype is the source. Whatever the app changes on the source
 * therefore shows at once, with no copying, and whatever is set on the result stays there.
 */
export function inheritMaterial(source: Material): Material {
  const own = (value: unknown) => ({ value, writable: true, configurable: true })
  return Object.create(source, {
    id: own((new Material() as Material & { id: number }).id),
    uuid: own(MathUtils.generateUUID()),
    defines: own({}),
    // Three's dispose listeners are kept here.
    _listeners: own(undefined),
  })
}
