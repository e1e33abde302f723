import { existsSync } from 'node:fs'
import { cp, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import manifest from '../../package.json' with { type: 'json' }
import { run } from './commands'

const checkout = fileURLToPath(new URL('../..', import.meta.url))

const NEXT_VERSION = '16.5.3'

const APP_PACKAGES = [
  '@react-three/drei',
  '@react-three/fiber',
  '@types/react',
  '@types/three',
  'react',
  'react-dom',
  'three',
  'typescript',
  'vite',
]

const TARBALL = `${manifest.name}-${manifest.version}.tgz`

export const tarballIn = (folder: string) => join(folder, TARBALL)

export const NPM_INSTALL = ['npm', 'install', '--prefer-offline', '--no-audit', '--no-fund']

export async function versionInCheckout(name: string): Promise<string> {
  return JSON.parse(await readFile(join(checkout, 'node_modules', name, 'package.json'))).version
}

/** Commits the working tree to a new repository, so that uncommitted changes are tested too. Gives its URL. */
async function commitCheckout(repository: string): Promise<string> {
  await run(checkout, ['git', 'init', '--bare', repository])
  const git = ['git', '--git-dir', repository, '--work-tree', checkout]
  const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgSign=false']
  await run(checkout, [...git, 'add', '--all'])
  await run(checkout, [...git, ...author, 'commit', '--allow-empty', '--message', 'The working tree'])
  return `git+${pathToFileURL(repository)}`
}

/**
 * Copies `app` into `folder` and installs Sward in it twice: packed as `sward`, and from a git URL as `sward-from-git`.
 * Its peers have the checkout's versions, and leva is left out.
 * The first test file to call this does the work. A global setup would keep the other projects waiting for it.
 */
export async function installApp(folder: string): Promise<void> {
  if (existsSync(join(folder, 'package-lock.json'))) return
  await run(checkout, ['npm', 'pack', '--pack-destination', folder])
  const dependencies = {
    sward: `file:${TARBALL}`,
    'sward-from-git': await commitCheckout(join(folder, 'sward.git')),
    next: NEXT_VERSION,
  }
  for (const name of APP_PACKAGES) dependencies[name] = await versionInCheckout(name)
  await cp(join(checkout, 'test/package/app'), folder, { recursive: true })
  await writeFile(join(folder, 'package.json'), JSON.stringify({ private: true, type: 'module', dependencies }))
  await run(folder, NPM_INSTALL)
}
