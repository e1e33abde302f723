/** Why a file cannot be read and what to do about it. Decoders throw it, and `readRaster` adds the file's label. */
export class FormatError extends Error {
  constructor(cause: string, remedy: string, options?: ErrorOptions) {
    super(`${cause}. ${remedy}.`, options)
  }
}

/** A file of a known format whose bytes break that format's rules. */
export function damaged(format: string, cause: string, options?: ErrorOptions): FormatError {
  return new FormatError(`the ${format} is damaged: ${cause}`, 'Export or download it again', options)
}
