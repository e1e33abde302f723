import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { installApp } from './installApp'

/** One install, outside the checkout, serves every test of the package. */
export default async function setup(project) {
  const app = await mkdtemp(join(tmpdir(), 'sward-app-'))
  const remove = () => rm(app, { recursive: true })
  try {
    project.provide('tarball', await installApp(app))
  } catch (error) {
    await remove()
    throw error
  }
  project.provide('app', app)
  return remove
}
