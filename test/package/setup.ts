import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

/** One app, in a folder outside the checkout, serves every test of the package. */
export default async function setup(project) {
  const app = await mkdtemp(join(tmpdir(), 'sward-app-'))
  project.provide('app', app)
  return () => rm(app, { recursive: true })
}
