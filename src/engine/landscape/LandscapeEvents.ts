export interface LandscapeEvents {
  onChange(): void
  onError(error: unknown): void
  /** Something failed to load that the landscape can do without. */
  onRecoverableError(error: Error): void
}
