/** Why a file cannot be read and what to do about it. Decoders throw it, and `cannotRead` adds the file's label. */
export class FormatError extends Error {
  constructor(cause: string, remedy: string, options?: ErrorOptions) {
    super(`${cause}. ${remedy}.`, options)
  }
}

/** A file of a known format whose bytes break that format's rules. */
export function damaged(format: string, cause: string, options?: ErrorOptions): FormatError {
  return new FormatError(`the ${format} is damaged: ${cause}`, 'Export or download it again', options)
}

export function emptyFile(): FormatError {
  return new FormatError('the file is empty', 'Export or download it again')
}

export function cannotRead(label: string, cause: unknown): Error {
  const problem = cause instanceof Error ? cause.message : String(cause)
  return new Error(`Cannot read ${label}: ${problem.replace(/^Sward: /, '')}`, { cause })
}
