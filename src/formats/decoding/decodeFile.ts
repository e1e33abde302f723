import { releaseProxy, wrap } from 'comlink'
import { checkFileSize } from '../checkRasterSize'
import { bytesOf } from '../fileContents'
import { cannotRead } from '../FormatError'
import { chooseDecoder, type Decoder } from '../rasterFormats'
import { runDecodeJob, type DecodeJob, type DecodeOptions, type DecodeResults } from './DecodeJob'

/** Up to this many pixels decode in less time than a worker takes to start. */
const FEW_PIXELS = 300 * 300

/** Gives nothing if no worker can start, as under a Content Security Policy without `blob:`. */
async function decodeInWorker(decoder: Decoder, job: DecodeJob): Promise<unknown> {
  const { default: DecodeWorker } = await decoder.worker()
  let worker: Worker
  try {
    worker = new DecodeWorker({ name: 'sward decoder' })
  } catch {
    return undefined
  }
  // Held to the end, or comlink would release it in mid-job, whenever garbage is collected.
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
  })
}

/** Decodes in a worker of its own, so that the page stays alive and the decoder's memory goes back at once. */
export async function decodeFile<Result extends keyof DecodeResults>(
  input: Uint8Array | ArrayBuffer,
  result: Result,
  options: DecodeOptions,
  label: string,
): Promise<DecodeResults[Result]> {
  try {
    const job = { ...options, result, bytes: bytesOf(input) }
    checkFileSize(job.bytes.length)
    const decoder = chooseDecoder(job)
    const isSmall = (decoder.pixels?.(job.bytes) ?? Infinity) <= FEW_PIXELS
    const decoded = isSmall || typeof Worker === 'undefined' ? undefined : await decodeInWorker(decoder, job)
    return (decoded ?? (await runDecodeJob(await decoder.load(), job))) as DecodeResults[Result]
  } catch (cause) {
    throw cannotRead(label, cause)
  }
}
