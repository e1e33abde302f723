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

/** A decoder failed, and does not tell whether the file is at fault. */
export function undecodable(format: string, cause: unknown, remedy: string): FormatError {
  const detail = (cause instanceof Error ? cause.message : String(cause)).slice(0, 200).replace(/\.$/, '')
  const problem = `the ${format} does not decode${detail && ` (${detail})`}: it is incomplete, or of a kind that is not supported`
  return new FormatError(problem, remedy, { cause })
}

export function unknownFormat(bytes: Uint8Array, remedy: string): FormatError {
  const hex = Array.from(bytes.subarray(0, 8), (byte) => byte.toString(16).padStart(2, '0')).join(' ')
  return new FormatError(`its format is unknown (it starts with the bytes ${hex})`, remedy)
}

export function emptyFile(): FormatError {
  return new FormatError('the file is empty', 'Export or download it again')
}

export function cannotRead(label: string, cause: unknown): Error {
  const problem = cause instanceof Error ? cause.message : String(cause)
  return new Error(`Cannot read ${label}: ${problem.replace(/^Sward: /, '')}`, { cause })
}
