/** A dirty check: it tells whether any of up to four revision counters has changed since the last call. */
export class Revisions {
  private readonly seen = [NaN, NaN, NaN, NaN]

  haveChanged(a: number, b = 0, c = 0, d = 0): boolean {
    const { seen } = this
    if (seen[0] === a && seen[1] === b && seen[2] === c && seen[3] === d) return false
    seen[0] = a
    seen[1] = b
    seen[2] = c
    seen[3] = d
    return true
  }

  reset(): void {
    this.seen[0] = NaN
  }
}
