import { expose, transfer } from 'comlink'
import { runDecodeJob, type Decode, type DecodeJob } from './DecodeJob'

/** Makes the worker that calls it answer decode jobs. */
export function serveDecoder(decode: Decode): void {
  expose(async (job: DecodeJob) => {
    const result = await runDecodeJob(decode, job)
    return transfer(result, [(result.data as Uint8Array).buffer])
  })
}
