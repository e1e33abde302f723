import type { Material } from 'three'

/** A value of false leaves the name undefined. */
export type Defines = Record<string, boolean | number | string>

/** Three tells programs apart by their defines in the order given, so equal sets must come out in one order. */
export function mergeDefines(own: Material['defines'], shared: Defines): Defines {
  const entries = Object.entries({ ...own, ...shared } as Defines).filter(([, value]) => value !== false)
  // A material may inherit further defines, as those of users' models do.
  const merged = Object.create(own ? Object.getPrototypeOf(own) : null)
  return Object.assign(merged, Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1))))
}

/** Defines that many materials have in common. They compile a feature in or out, so what is unused costs nothing. */
export class SharedDefines {
  /** What the materials will have once their new programs have compiled. */
  readonly wanted: Defines = {}
  readonly materials = new Set<Material>()
  private applied: Defines = {}

  /** `onWanted` must call `apply` when the programs for `wanted` are ready. */
  constructor(private readonly onWanted: () => void) {}

  /** Gives a material these defines, now and as they change, until it is disposed of. */
  add(material: Material): void {
    material.defines = mergeDefines(material.defines, this.applied)
    this.materials.add(material)
    material.addEventListener('dispose', () => this.materials.delete(material))
  }

  /** Changes a define in the background. The materials keep their old programs until the new ones have compiled. */
  set(name: string, value: boolean | number): void {
    if ((this.wanted[name] ?? false) === value) return
    this.wanted[name] = value
    if (this.materials.size === 0) this.apply()
    else this.onWanted()
  }

  /** Changes a define at once. Use it for changes in the scene that make three recompile synchronously anyway. */
  setNow(name: string, value: boolean | number): void {
    if ((this.wanted[name] ?? false) === value) return
    this.wanted[name] = value
    this.apply()
  }

  apply(): void {
    const { applied, wanted } = this
    if (Object.keys(wanted).every((name) => wanted[name] === applied[name])) return
    this.applied = { ...wanted }
    for (const material of this.materials) {
      material.defines = mergeDefines(material.defines, wanted)
      material.needsUpdate = true
    }
  }
}
