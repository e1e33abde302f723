export interface LandscapeEvents {
  onChange(): void
  onError(error: unknown): void
  /** Called when something has failed to load that the landscape can do without. */
  onRecoverableError(error: Error): void
}
