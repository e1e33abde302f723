/**
 * The progress that `onProgress` reports. It rises from 0 to 1, and starts again when more tiles or files are needed.
 */
export class Progress {
  share = 0

  /** Returns whether the share has changed. */
  update(done: number, waiting: number): boolean {
    const before = this.share
    // More tiles are requested as their parents arrive, so the plain ratio would sometimes fall.
    this.share = waiting === 0 ? 1 : Math.max(before % 1, Math.min(0.99, done / (done + waiting + 20)))
    return this.share !== before
  }
}
