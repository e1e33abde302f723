import { releaseProxy, wrap } from 'comlink'
import { checkFileSize } from '../checkRasterSize'
import { bytesOf } from '../fileContents'
import { cannotRead } from '../FormatError'
import { ARCHIVE, chooseDecoder, isArchive, type Decoder } from '../rasterFormats'
import { runDecodeJob, type DecodeJob, type DecodeOptions, type DecodeResults } from './DecodeJob'

/** Up to this many pixels decode in less time than a worker takes to start. */
const FEW_PIXELS = 300 * 300
/** A ZIP from a data portal may hold a gzip file. The limit stops an archive that contains itself. */
const MAX_NESTED_ARCHIVES = 2

/**
 * Resolves to undefined if the caller should decode the file itself: when it is small, or when no worker can start, as
 * under a Content Security Policy without `blob:`.
 */
async function runInWorker<Result>(decoder: Omit<Decoder, 'load'>, job: DecodeJob): Promise<Result | undefined> {
  if (typeof Worker === 'undefined' || (decoder.pixels?.(job.bytes) ?? Infinity) <= FEW_PIXELS) return undefined
  const { default: DecodeWorker } = await decoder.worker()
  let worker: Worker
  try {
    worker = new DecodeWorker({ name: 'sward decoder' })
  } catch {
    return undefined
  }
  // The proxy is referenced until the job ends. If it were garbage-collected, comlink would release the worker mid-job.
  const decode = wrap<(job: DecodeJob) => unknown>(worker)
  return new Promise((resolve, reject) => {
    worker.onerror = (event) => {
      event.preventDefault()
      resolve(undefined)
    }
    decode(job).then(resolve, reject)
  }).finally(() => {
    decode[releaseProxy]()
    worker.terminate()
  }) as Promise<Result | undefined>
}

/** Decodes in a worker of its own, so that the page stays responsive and the decoder's memory is freed at once. */
export async function decodeFile<Result extends keyof DecodeResults>(
  input: Uint8Array | ArrayBuffer,
  result: Result,
  options: DecodeOptions,
  label: string,
): Promise<DecodeResults[Result]> {
  try {
    let job: DecodeJob = { ...options, result, bytes: bytesOf(input) }
    checkFileSize(job.bytes.length)
    for (let depth = 0; depth < MAX_NESTED_ARCHIVES && isArchive(job); depth++) {
      job = {
        ...job,
        ...((await runInWorker<Partial<DecodeJob>>(ARCHIVE, job)) ?? (await (await ARCHIVE.load())(job))),
      }
    }
    const decoder = chooseDecoder(job)
    return ((await runInWorker(decoder, job)) ??
      (await runDecodeJob(await decoder.load(), job))) as DecodeResults[Result]
  } catch (cause) {
    throw cannotRead(label, cause)
  }
}
