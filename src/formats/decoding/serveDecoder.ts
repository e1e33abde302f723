import { expose, transfer } from 'comlink'
import { runDecodeJob, type Decode, type DecodeJob } from './DecodeJob'

/** Call this in a worker to make it run the decode jobs that the page sends. */
export function serveDecoder(decode: Decode): void {
  expose(async (job: DecodeJob) => {
    const result = await runDecodeJob(decode, job)
    return transfer(result, [(result.data as Uint8Array).buffer])
  })
}
